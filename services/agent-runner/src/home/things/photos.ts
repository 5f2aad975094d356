import { photo, type Scene } from "../formats/photo.ts";
import { type Belongings, file, type Thing, within } from "../thing.ts";

async function shot(number: string, scene: Scene, at: string): Promise<Thing> {
  return file(`IMG_${number}.jpg`, at, await photo(scene, at));
}

const [ferry, beach, harbour, lighthouse, dunes, may, june, july, ...onCamera] = await Promise.all([
  shot("0212", "coast", "2024-08-11 19:42"),
  shot("0218", "coast", "2024-08-12 07:15"),
  shot("0231", "coast", "2024-08-14 20:26"),
  shot("0240", "coast", "2024-08-16 18:51"),
  shot("0205", "coast", "2024-08-10 20:04"),
  shot("0001", "flowers", "2025-05-24 11:08"),
  shot("0007", "flowers", "2025-06-21 10:33"),
  shot("0012", "flowers", "2025-07-19 15:47"),
  // A new memory card started the numbers again.
  shot("0001", "flowers", "2025-09-13 14:02"),
  shot("0002", "flowers", "2025-09-27 12:19"),
]);

/** A copy that stopped half way. It also holds a photo that she has since deleted from the album. */
export const albumBackup = within("Hebrides 2024", [dunes, ferry, beach, { ...harbour, content: "" }]);

export const photos: Belongings = {
  things: within("Pictures", [
    ...within("Hebrides 2024", [ferry, beach, harbour, lighthouse]),
    ...within("Allotment 2025", [may, june, july]),
    ...within("Camera import", onCamera),
  ]),
  notes: {
    "Pictures/Allotment 2025": "Original photos, with no copy.",
    "Pictures/Camera import":
      "Its IMG_0001.jpg is another photo than the one of that name in Allotment 2025.",
  },
};
