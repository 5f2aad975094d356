import picomatch from "picomatch";
import type { Difference } from "./snapshot.ts";

/** What each application puts into a new profile. The user fills these later, so only their making is noise. */
const starterFiles: Record<string, string[]> = {
  ".config/libreoffice": [
    "4/user/{autotext/mytexts.bau,config/autotbl.fmt,gallery/sg30.{sdv,thm}}",
    "4/user/basic/{{dialog,script}.xlc,Standard/{Module1.xba,dialog.xlb,script.xlb}}",
    "4/user/database/{biblio.odb,biblio/biblio.{dbf,dbt}}",
    "4/user/uno_packages/cache/registry/*/backenddb.xml",
  ],
  ".config/GIMP": ["2.10/{controllerrc,menurc,templaterc,toolrc,unitrc}"],
  ".local/share/vlc": ["ml.xspf"],
  ".config/{google-chrome,chromium}": [
    "*/{Cookies,History,Login Data,Login Data For Account,Web Data,Account Web Data,Secure Preferences}",
    "*/{README,PreferredApps,ServerCertificate}",
  ],
  ".{pki,local/share/pki}": ["nssdb/{cert9.db,key4.db,pkcs11.txt}"],
  ".thunderbird": [
    "{profiles,installs}.ini",
    "*/{abook,blist,cookies,favicons,formhistory,history,openpgp,permissions,places,calendar-data/local}.sqlite",
    "*/{cert9.db,key4.db,logins.db,pkcs11.txt,encrypted-openpgp-passphrase.txt}",
    "*/{extension-preferences.json,handlers.json,search.json.mozlz4,mailViews.dat,virtualFolders.dat}",
    "*/storage/default/moz-extension*/idb/*.sqlite",
  ],
};

const mailFolder = "/home/*/.thunderbird/*/{Mail,ImapMail}/*";
const profiles = [...Object.keys(starterFiles), ".config/{eog,evince,xfce4/src}", ".local/share/gegl-0.4"];

const options = { dot: true };
const isStarterFile = picomatch(
  Object.entries(starterFiles).flatMap(([folder, files]) => files.map((file) => `/home/*/${folder}/${file}`)),
  options,
);
const isProfileFolder = picomatch(
  [...profiles.map((folder) => `/home/*/${folder}/**`), "/home/*/thunderbird"],
  {
    ...options,
    ignore: `${mailFolder}/*{,/**}`,
  },
);
const isStandardMailbox = picomatch(`${mailFolder}/{Inbox,Trash,Unsent Messages}`, options);

/** Whether an application made this as it furnished its profile. */
export function isFirstStart({ kind, path, after }: Difference): boolean {
  if (kind !== "created") return false;
  if (after?.type === "directory") return isProfileFolder(path);
  return after?.type === "file" && (isStarterFile(path) || (after.size === 0 && isStandardMailbox(path)));
}
