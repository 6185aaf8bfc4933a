package dev.camelia.cli;

/** The exit codes. */
public final class Exit {
    public static final int DONE = 0;
    public static final int FAILED = 1;
    public static final int BAD_USAGE = 2;
    public static final int HELD = 3;

    private Exit() {}

    /** A failure outweighs something held. */
    static int worse(int a, int b) {
        return a == FAILED || b == FAILED ? FAILED : Math.max(a, b);
    }
}
