import picomatch from "picomatch";

const office = ".config/libreoffice/4";
const gimp = ".config/GIMP/2.10";

// Macros, templates, dictionaries, brushes, shortcuts and preferences are the user's, and match nothing here.
const ownInHome = [
  `${office}/.lock`,
  `${office}/user/{pack,extensions/bundled,extensions/shared,extensions/tmp}/**`,
  `${office}/user/{extensions/buildid,config/javasettings_*.xml}`,
  ".cache/{babl,gegl-0.4,gimp,vlc}/**",
  `${gimp}/{action-history,colorrc,contextrc,devicerc,dockrc,parasiterc,pluginrc,sessionrc,themerc,tags.xml}`,
  `${gimp}/{internal-data,tmp,tool-options}/**`,
  // What each filter was last used with.
  `${gimp}/filters/*.settings`,
  ".config/vlc/vlc-qt-interface.conf{,.*}",
  ".config/{QtProject.conf,gtk-2.0,gtk-2.0/gtkfilechooser.ini}",
  ".cache/event-sound-cache.tdb.*",
  ".config/{eog,evince}/{accels,print-settings}",
  ".config/xfce4/src/misc/**",
  ".config/xfce4/xfconf/xfce-perchannel-xml/parole.xml{,.new}",
  ".local/share/parole/**",
];

/** Whether LibreOffice, GIMP, a player or a viewer makes, rewrites and deletes this path as it runs. */
export const isApplicationNoise: (path: string) => boolean = picomatch(
  [
    ...ownInHome.map((pattern) => `/home/*/${pattern}`),
    "/**/.~lock.*#",
    // LibreOffice's working copies, which it replaces at each save.
    "/tmp/lu[0-9]*.tmp{,/lu[0-9]*.tmp}",
    "/tmp/lu[0-9]*.tmp/lu[0-9]*.tmp/{cert9.db,key4.db,pkcs11.txt}",
    "/tmp/{evince-+([0-9]),eog-??????}",
    "/tmp/OSL_PIPE_*",
    "/tmp/gimp{,/2.10,/2.10/gimp-temp-*}",
    "/dev/shm/{gimp-shm-*,jack_db-*,jack_db-*/*.db,jack_db-*/__db.*}",
  ],
  { dot: true },
);
