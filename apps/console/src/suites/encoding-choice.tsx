import { type ReactNode, useState } from "react";

const encodings = {
  "windows-1252": "Western Europe and the Americas",
  "windows-1250": "Central Europe",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  shift_jis: "Japanese",
  gbk: "Simplified Chinese",
  big5: "Traditional Chinese",
  "euc-kr": "Korean",
  macintosh: "Older Macs",
};

/** What `--encoding` is on the command line. */
export function EncodingChoice({ onChoose }: { onChoose(encoding: string): void }): ReactNode {
  const [encoding, setEncoding] = useState("windows-1252");
  return (
    <p className="toolbar">
      <label>
        The table's encoding
        <select value={encoding} onChange={({ target }) => setEncoding(target.value)}>
          {Object.entries(encodings).map(([name, users]) => (
            <option key={name} value={name}>
              {users} ({name})
            </option>
          ))}
        </select>
      </label>
      <button type="button" onClick={() => onChoose(encoding)}>
        Read it again
      </button>
    </p>
  );
}
