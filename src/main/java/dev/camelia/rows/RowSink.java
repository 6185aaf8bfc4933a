package dev.camelia.rows;

/** Takes a file's rows in their order. An exception thrown here ends the reading. */
public interface RowSink {
    void row(Row row);

    void bad(BadRow row);

    /** Something that was passed over, for the report. */
    default void note(String text) {}

    /** The format cannot show that the file is complete. */
    default void openEnded() {}

    /** Called before any row. */
    default void format(Rows.Format format) {}

    /** The repeating element or the list that was chosen, where the layout names none. */
    default void recordsAt(String record) {}
}
