const MiB = 2 ** 20;

/** The coordinator's limits. A client refuses a file by the same ones, before it reads a byte of it. */
export const MAX_JOB_BYTES = 16 * MiB;
export const MAX_IMPORT_BYTES = 128 * MiB;
export const MAX_BLOB_BYTES = 256 * MiB;
export const MAX_UPLOAD_BYTES = 256 * MiB;
export const MAX_UPLOAD_FILES = 10_000;
export const MAX_READER_HEAP_MIB = 1024;
