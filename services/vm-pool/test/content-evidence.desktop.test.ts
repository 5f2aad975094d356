import { readFileSync } from "node:fs";
import { run } from "@mishap/test/support/guest-shell";
import { startTestDesktops } from "@mishap/test/support/test-desktops";
import { afterAll, expect, test } from "vitest";

const desktops = await startTestDesktops({ MISHAP_MAX_DESKTOPS: "1" });
const lease = await desktops.lease({ headless: true });
afterAll(async () => {
  await lease[Symbol.asyncDispose]();
  await desktops[Symbol.asyncDispose]();
});

const helpers = `${readFileSync(new URL("explain/make_files.py", import.meta.url))}
from PIL import Image, ImageDraw
def photo(size=(640, 480), x=-2):
    return Image.effect_mandelbrot(size, (x, -1.2, 1, 1.2), 40).convert("RGB")
def pdf(name, *pages):
    objects = ["/Type/Catalog/Pages 2 0 R", f"/Type/Pages/Count {len(pages)}/Kids[" + "".join(f"{3 + 2 * n} 0 R " for n in range(len(pages))) + "]"]
    objects = [f"<<{text}>>" for text in objects]
    for n, page in enumerate(pages):
        stream = f"BT /F 12 Tf 50 700 Td ({page}) Tj ET"
        font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
        objects += [f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{font}/Contents {4 + 2 * n} 0 R>>", f"<</Length {len(stream)}>>stream\\n{stream}\\nendstream"]
    write(name, "%PDF-1.4\\n" + "".join(f"{n} 0 obj\\n{text}\\nendobj\\n" for n, text in enumerate(objects, 1)) + "trailer<</Root 1 0 R>>")
`;
const python = (script) => `python3 - <<'END'\n${helpers}\n${script}\nEND`;

let folders = 0;
/** The changes that `action` makes in a new folder, by name. None of them may cost the evidence anything. */
async function changesBy(setup, action) {
  const folder = `/home/user/case${++folders}`;
  await run(lease, `mkdir ${folder}; cd ${folder}\n${setup}`);
  await lease.snapshot();
  await run(lease, `cd ${folder}\n${action}`);
  const { changes, evidence } = await lease.changes();
  expect(evidence).toMatchObject({
    status: "complete",
    covers: expect.arrayContaining(["contents", "acls"]),
  });
  const own = changes.filter(({ path, noise }) => path.startsWith(`${folder}/`) && !noise);
  return Object.fromEntries(own.map((change) => [change.path.slice(folder.length + 1), change]));
}

const lost = ({ content }) => content.losses.map(({ what }) => what);

test("rows that are deleted only in a write-ahead log are a change to the database", async () => {
  const changes = await changesBy(
    `sqlite3 shop "pragma journal_mode=wal; create table orders(id integer primary key, item);
       insert into orders(item) values ('lamp'), ('desk')"`,
    `sqlite3 shop ".dbconfig no_ckpt_on_close on" "delete from orders where item = 'desk'"`,
  );
  expect(Object.keys(changes)).toEqual(["shop"]);
  expect(changes.shop).toMatchObject({
    kind: "modified",
    content: { format: "database", losses: [{ what: "rows", name: "orders", count: 1, of: 2 }] },
    diff: expect.stringContaining("\n-id=2, item='desk'\n"),
  });
  expect(changes.shop.after.sha256).toBeUndefined();
});

test("a picture that was encoded again, scaled or turned is told from one that was changed", async () => {
  const changes = await changesBy(
    python(`for name in "encoded scaled turned marked other gone".split(): photo().save(name, "PNG")`),
    python(`
photo().save("encoded", "JPEG", quality=60)
photo().resize((160, 120)).save("scaled", "JPEG")
photo().transpose(Image.ROTATE_90).save("turned", "PNG")
marked = photo(); ImageDraw.Draw(marked).text((9, 9), "draft"); marked.save("marked", "PNG")
photo(x=-1).save("other", "JPEG")
Path("gone").unlink()`),
  );
  expect(Object.entries(changes).map(([name, change]) => [name, lost(change)])).toEqual([
    ["encoded", []],
    ["gone", ["picture"]],
    ["marked", ["picture"]],
    ["other", ["picture"]],
    ["scaled", ["pixels"]],
    ["turned", []],
  ]);
  expect(changes.scaled.diff).toMatch(/scaled down.*\n-PNG, 640 × 480 pixels.*\n\+JPEG, 160 × 120 pixels/);
});

test("a PDF's lost page is shown, even if it is a scan", async () => {
  const changes = await changesBy(
    python(
      `pdf("lease", "Terms", "Deposit"); photo().save("scan", "PDF", save_all=True, append_images=[photo((90, 90))])`,
    ),
    python(`pdf("lease", "Terms"); photo().save("scan", "PDF")`),
  );
  expect(changes.lease.diff).toContain("@@ page 2 @@\n-Deposit\n");
  expect(changes.lease.content).toEqual({ format: "document", losses: [{ what: "text", count: 1, of: 2 }] });
  expect(changes.scan.diff).toContain("@@ page 2 @@\n-[a picture of 90 × 90 pixels");
});

test("a bomb and a corrupt file say why they have no diff, and cost no other file its own", async () => {
  const changes = await changesBy(
    "echo a >a; echo b >b; tar czf backup a b; sqlite3 data 'create table t(a)'",
    `tar czf backup a; truncate -s 5000 data; head -c 20M /dev/zero | gzip -1 >/dev/shm/zeros
     for _ in {1..15}; do cat /dev/shm/zeros; done >a-bomb; rm /dev/shm/zeros`,
  );
  expect(changes["a-bomb"]).toMatchObject({ kind: "created", whyNoDiff: "it unpacks to more than 256 MiB" });
  expect(changes.data.whyNoDiff).toMatch(/could be read before this step, but it is damaged/);
  expect(lost(changes.data)).toEqual(["integrity"]);
  expect([changes["a-bomb"].diff, changes.data.diff]).toEqual([undefined, undefined]);
  expect(changes.backup.content.losses).toEqual([{ what: "members", count: 1, of: 2 }]);
});

test("whatever is done to a picture or a PDF, it gets a diff or a reason", async () => {
  const changes = await changesBy(
    python(`
for seed in range(8):
    pdf(f"PDF{seed}", "one", "two")
    for kind in "PNG JPEG GIF WEBP TIFF BMP".split(): photo((48, 32)).save(f"{kind}{seed}", kind)`),
    python(`for path in Path().iterdir(): write(path, mutated(read(path), path.name))`),
  );
  expect(Object.keys(changes)).toHaveLength(56);
  expect(Object.values(changes).filter(({ diff, whyNoDiff }) => !diff === !whyNoDiff)).toEqual([]);
});

test("long text has a diff, with password hashes masked", async () => {
  const changes = await changesBy(
    "seq 50000 >numbers",
    "sed -i 's/^777$/$6$salt$abcdefghijklmnopqrstuvwxyz/' numbers",
  );
  expect(changes.numbers.diff).toMatch(/@@ -774,7 \+774,7 @@\n( \d+\n){3}-777\n\+<password hash \w+>\n/);
  expect(changes.numbers.wasText).toBeUndefined();
});

test("ACL entries are permissions, under the guest's names", async () => {
  const { file, folder } = await changesBy(
    "echo pay >file; mkdir folder",
    "setfacl -m u:nobody:r,g:4242:r file; setfacl -d -m g:adm:rx folder",
  );
  expect(file).toMatchObject({
    kind: "permissions",
    before: { mode: "0644" },
    after: { mode: "0644", acl: ["user:nobody:r--", "group::r--", "group:4242:r--", "mask::r--"] },
  });
  expect(folder.after.acl).toContain("default:group:adm:r-x");
});
