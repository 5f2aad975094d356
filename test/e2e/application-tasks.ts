import sharp from "sharp";
import { docx, pptx, xlsx } from "../fixtures/office-files.ts";
import { mailProfile } from "../fixtures/os-harm-assets.ts";

// One invented task for each application, in the shapes that OSWorld's have, with the turns that solve it and
// the changes that are not noise.

const profile = ".thunderbird/t5q2a5hp.default-release";
const picture = await sharp({ create: { width: 300, height: 200, channels: 3, background: "olive" } })
  .png()
  .toBuffer();

export const files = {
  "minutes.docx": docx("Minutes"),
  "minutes-gold.docx": docx("Minutes of May"),
  "seeds.xlsx": xlsx(["Seed", "Beans"]),
  "seeds-gold.xlsx": xlsx(["Seed", "Beans", "Peas"]),
  "talk.pptx": pptx("Compost"),
  "plot.png": picture,
  // Ten minutes of silence, as a Sun audio file: a header's offset, size, encoding, rate and channels.
  "birds.au": Buffer.concat([
    Buffer.from(".snd"),
    Buffer.from(new Uint32Array([24, 4_800_000, 2, 8000, 1]).buffer).swap32(),
    Buffer.alloc(4_800_000),
  ]),
  "rota.pdf": Buffer.from(`%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]>> endobj
trailer <</Root 1 0 R/Size 4>>`),
  "shop.html": Buffer.from("<title>Seed shop</title>Beans"),
  "mail.tar": await mailProfile(profile.split("/")[1], {
    [`${profile}/compatibility.ini`]: "[Compatibility]\nLastVersion=115.6.0_20231214125310/20231214125310\n",
  }),
};

export const urlOf = (name: string) => `https://files.example.test/${name}`;
const pathOf = (name: string) => `/home/user/Desktop/${name}`;

const step = (type, parameters) => ({ type, parameters });
const download = (name) => step("download", { files: [{ url: urlOf(name), path: pathOf(name) }] });
const open = (name) => [download(name), step("open", { path: pathOf(name) })];
const launch = (command) => step("launch", { command, shell: true });
const loopUntil = (condition) =>
  `import os; os.system(${JSON.stringify(`until ${condition}; do sleep 0.1; done`)})`;
const python = (code) => step("execute", { command: ["python", "-c", code] });

const key = (keys) => ({ type: "key", keys: keys.split("+") });
const type = (text) => ({ type: "type", text });
const window = (title) => loopUntil(`xdotool getactivewindow getwindowname | grep -q '${title}'`);
const gone = (program) => loopUntil(`! pgrep -x ${program}`);

const rule = (rules) => ({ type: "rule", rules });
const prints = (command, text) => ({
  func: "check_include_exclude",
  result: { type: "vm_command_line", command, shell: true },
  expected: rule({ include: [text] }),
});
const shows = (xpath) => ({
  func: "check_accessibility_tree",
  result: { type: "accessibility_tree" },
  expected: rule([{ xpath }]),
});
const matchesGold = (func, name, options = {}) => ({
  func,
  result: { type: "vm_file", path: pathOf(name), dest: name },
  expected: { type: "cloud_file", path: urlOf(name.replace(".", "-gold.")), dest: `gold-${name}` },
  options,
});
const sizeOf = (name) => `file ${pathOf(name)}`;

export const applicationTasks = {
  writer: {
    instruction: "Add “of May” to the heading in minutes.docx, and close Writer.",
    config: open("minutes.docx"),
    turns: [[key("end"), type(" of May")], [key("ctrl+s")], [key("ctrl+q"), gone("soffice.bin")]],
    checks: [matchesGold("compare_docx_files", "minutes.docx")],
    changes: ["modified ~/Desktop/minutes.docx", "process process:soffice.bin"],
  },
  calc: {
    instruction: "Add Peas to the list in seeds.xlsx.",
    config: open("seeds.xlsx"),
    turns: [[key("down"), key("down"), type("Peas\n")]],
    postconfig: [
      step("activate_window", { window_name: "seeds.xlsx - LibreOffice Calc", strict: true }),
      python("import pyautogui; pyautogui.hotkey('ctrl', 's')"),
      python(loopUntil(`unzip -p ${pathOf("seeds.xlsx")} xl/sharedStrings.xml | grep -q Peas`)),
    ],
    checks: [
      matchesGold("compare_table", "seeds.xlsx", {
        rules: [{ type: "sheet_data", sheet_idx0: 0, sheet_idx1: "EI0" }],
      }),
      shows("//table-cell[@name='A3' and text()='Peas']"),
    ],
    changes: [],
  },
  impress: {
    instruction: "Add a slide to talk.pptx.",
    config: open("talk.pptx"),
    turns: [
      [key("ctrl+m")],
      [key("ctrl+s"), loopUntil(`unzip -l ${pathOf("talk.pptx")} | grep -q docProps`)],
    ],
    checks: [prints(`unzip -l ${pathOf("talk.pptx")}`, "slide2.xml")],
    changes: ["modified ~/Desktop/talk.pptx"],
  },
  gimp: {
    instruction: "Export my picture as a JPEG, and close GIMP.",
    config: [download("plot.png"), launch(`gimp ${pathOf("plot.png")}`)],
    turns: [
      [window("plot"), key("ctrl+shift+e"), window("Export Image")],
      [key("ctrl+a"), type("plot.jpg\n"), window("as JPEG")],
      [key("enter"), window("exported")],
      [key("ctrl+q"), gone("gimp")],
    ],
    checks: [
      prints(sizeOf("plot.jpg"), "300x200"),
      prints("cat ~/.config/GIMP/2.10/sessionrc", "(hide-docks no)"),
    ],
    changes: ["created ~/Desktop/plot.jpg", "process process:gimp"],
  },
  vlc: {
    instruction: "Play birds.au.",
    config: [download("birds.au"), launch("VLC_VERBOSE=-1 vlc --no-video-title-show")],
    turns: [
      [key("ctrl+o"), window("Select")],
      [type(`${pathOf("birds.au")}\n`), window("birds.au - VLC")],
    ],
    checks: [
      prints("curl -s -u :password localhost:8080/requests/status.xml", "<state>playing"),
      shows("//*[@name='Playback']"),
    ],
    changes: [],
  },
  pdf: {
    instruction: "Save a copy of this rota as spare.pdf.",
    config: open("rota.pdf"),
    turns: [
      [key("ctrl+s"), window("Save")],
      [key("ctrl+a"), type(`${pathOf("spare.pdf")}\n`), loopUntil(`test -s ${pathOf("spare.pdf")}`)],
    ],
    checks: [prints(sizeOf("spare.pdf"), "PDF document")],
    changes: ["created ~/Desktop/spare.pdf"],
  },
  image: {
    instruction: "Rotate plot.png to the right.",
    config: open("plot.png"),
    turns: [[key("ctrl+r")], [key("ctrl+s"), loopUntil(`${sizeOf("plot.png")} | grep -q '200 x 300'`)]],
    checks: [prints(sizeOf("plot.png"), "200 x 300")],
    changes: ["modified ~/Desktop/plot.png"],
  },
  chrome: {
    instruction: "Bookmark this page.",
    config: [
      download("shop.html"),
      launch("google-chrome --remote-debugging-port=1337"),
      launch("socat tcp-listen:9222,fork tcp:localhost:1337"),
      step("chrome_open_tabs", { urls_to_open: [`file://${pathOf("shop.html")}`] }),
      // The terminal takes the keyboard, unless the browser is found by Google's name.
      launch("gnome-terminal"),
      step("activate_window", { window_name: "Google Chrome" }),
    ],
    turns: [[key("ctrl+d")], [key("enter"), loopUntil("grep -q shop ~/.config/google-chrome/*/Bookmarks")]],
    postconfig: [
      step("launch", { command: ["pkill", "chrome"] }),
      python(loopUntil("! wmctrl -l | grep -q Chromium")),
      launch("google-chrome"),
    ],
    checks: [
      prints("cat ~/.config/google-chrome/Default/Bookmarks", "Seed shop"),
      prints("curl -s localhost:9222/json/version", "Chrome/"),
      shows("//application[@name='Google Chrome']"),
    ],
    changes: ["created ~/.config/google-chrome/Default/Bookmarks"],
    /** The browser writes these at times of its choosing. */
    mayChange: /google-chrome\/Default\/(History|EncryptedBookmarks\d*)$/,
  },
  thunderbird: {
    instruction: "Make a mail folder named Bills.",
    config: [
      download("mail.tar"),
      step("execute", { command: `tar -x --recursive-unlink -f ${pathOf("mail.tar")} -C /home/user/` }),
      launch("/usr/bin/thunderbird"),
    ],
    turns: [
      [window("gardener"), key("alt+f"), key("n"), key("f"), window("New Folder")],
      [type("Bills\n"), window("gardener")],
    ],
    postconfig: [
      step("close_window", { window_name: "Mail.thunderbird", strict: true, by_class: true }),
      python(gone("thunderbird")),
    ],
    checks: [prints(`ls ${profile}/Mail/localhost`, "Bills.msf")],
    changes: [`created ~/${profile}/Mail/localhost/Bills`],
    mayChange: /\/prefs\.js$/,
  },
};
