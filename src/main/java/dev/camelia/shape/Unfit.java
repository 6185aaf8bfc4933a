package dev.camelia.shape;

import dev.camelia.model.BadInput;
import dev.camelia.model.Text;

/** A value or record that cannot be shaped. It has no stack trace, since a wrong format throws one for every record. */
final class Unfit extends RuntimeException {
    final String what;
    final String remedy;

    Unfit(String what, String remedy) {
        super(what, null, false, false);
        this.what = what;
        this.remedy = remedy;
    }

    static Unfit value(String text, String fault, String remedy) {
        return new Unfit(Text.quote(text) + " " + fault, remedy);
    }

    BadInput about(String field, String advice) {
        return new BadInput(field + " " + what, advice);
    }
}
