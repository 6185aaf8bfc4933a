package dev.camelia.source.sfcc.export;

/** What a folder's files are. A file cannot tell: a delta has the format of a full export. */
public enum Role {
    /** Replaces each catalog, book, list or library that it holds. */
    FULL,
    /** Each entry comes whole, and others stay. */
    DELTA,
    /** Written for a merging import: fields that an entry lacks stay too. */
    IMPORT
}
