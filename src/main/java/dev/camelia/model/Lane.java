package dev.camelia.model;

/** The two kinds of work that share an application's capacity. */
public enum Lane {
    /** Something changed, and shoppers should see it now. */
    CHANGES(0),
    /** A pass over everything: a first load, a new mapping, a reindex. */
    BULK(1);

    private final int code;

    Lane(int code) {
        this.code = code;
    }

    /** The stored form. Of two lanes, the lower is the more urgent. */
    public int code() {
        return code;
    }

    public static Lane of(int code) {
        return code == CHANGES.code ? CHANGES : BULK;
    }
}
