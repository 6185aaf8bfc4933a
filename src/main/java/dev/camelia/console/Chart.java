package dev.camelia.console;

import java.util.List;

/**
 * A chart, drawn in a box of {@link Charts#WIDTH} by {@link Charts#HEIGHT}.
 *
 * @param figure the one number to take away
 * @param top the value at the upper edge, or empty if nothing happened
 * @param tips what each step says when it is pointed at
 */
public record Chart(
        String title, String figure, String caption, String top, String span, List<Shape> shapes, List<String> tips) {
    /** @param style its CSS classes */
    public record Shape(String style, String path) {}
}
