const MiB = 2 ** 20;

/** The coordinator's limits. A client refuses a file by the same ones, before it reads a byte of it. */
export const MAX_JOB_BYTES = 16 * MiB;
export const MAX_IMPORT_BYTES = 128 * MiB;
export const MAX_BLOB_BYTES = 256 * MiB;
export const MAX_UPLOAD_BYTES = 256 * MiB;
export const MAX_UPLOAD_FILES = 10_000;
/** The reader of an upload can take twice this in all, and shares the chart's 2 GiB with its coordinator. */
export const MAX_READER_HEAP_MIB = 512;
