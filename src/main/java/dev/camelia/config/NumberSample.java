package dev.camelia.config;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Text;

/** A number as a file writes it, which shows its decimal mark. */
public record NumberSample(@Shorthand String text) {
    public NumberSample {
        if (!text.matches("\\d+(([ '’\u00a0\u202f]\\d{3})*[.,]|(,\\d{2,3})+\\.|(\\.\\d{3})+,)\\d{1,2}")) {
            throw new BadUsage(Text.quote(text) + " does not show the decimal mark", "Write 1,299.00 or 1.299,00.");
        }
    }

    public char decimalMark() {
        return text.lastIndexOf(',') > text.lastIndexOf('.') ? ',' : '.';
    }
}
