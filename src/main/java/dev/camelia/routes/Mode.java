package dev.camelia.routes;

/** How much of a pipeline's routes a process runs. */
public enum Mode {
    /** Takes input in once, and writes nothing to Algolia. */
    LOOKING,
    /** Also sends, until the command that asked for it is done. */
    COMMAND,
    /** Also polls on schedule. */
    SERVICE
}
