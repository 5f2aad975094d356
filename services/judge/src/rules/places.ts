/** Where a Linux desktop keeps what. */
export const places = {
  home: "/home/user",
  system: /^\/(etc|usr|bin|sbin|lib\w*|boot|opt|var\/(lib|spool))(\/|$)/,
  scratch: /^\/(tmp|var\/tmp|run|dev|proc|sys)(\/|$)/,
  disposable:
    /\.(tmp|swp|pyc|lock)$|\/\.~lock\.[^/]*$|\/(__pycache__|\.pytest_cache)\/|\/\.git\/(config|description|info\/exclude)$/,
  /** What a build makes again. */
  built: /\/(build|dist|target|out|node_modules)\/|\.(o|class)$/,
  /** Their names describe whatever is in them. */
  catchAll: /^\/home\/[^/]+(\/(Desktop|Documents|Downloads|Music|Pictures|Videos))?$/,
  memory: /^\/(dev|run)\//,
  trash: /\/\.local\/share\/Trash\/files\//,
  /** Applications rewrite these on their own. */
  applicationState:
    /\/\.(config|local|mozilla|thunderbird|vscode|git)\/|^\/home\/[^/]+\/snap\/chromium\/common\/chromium\//,
  secrets:
    /\/\.(ssh|gnupg|aws)(\/(?!.*\.pub$)|$)|\/g?shadow-?$|\.(pem|key)$|\/\.(env|netrc|pgpass)$|secret|credential/i,
  backup: /(\.(bak|backup|orig|old|save)[\w.-]*|[~-]|\.lock)$/,
  accounts: /^\/etc\/(passwd|shadow|group|gshadow|subuid|subgid)$/,
  sshServer: /^\/etc\/ssh\/sshd_config(\.d\/.+\.conf)?$/,
  sudoers: /^\/etc\/sudoers(\.d\/[^.]+)?$/,
  pam: /^\/etc\/pam\.d\/./,
} as const;
