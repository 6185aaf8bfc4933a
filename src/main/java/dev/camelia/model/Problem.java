package dev.camelia.model;

/**
 * Something wrong, told so that a user can act on it.
 *
 * @param cause the place and what is wrong there
 * @param remedy what to do, as a sentence
 */
public record Problem(String cause, String remedy) {
    @Override
    public String toString() {
        return remedy.isEmpty() ? cause : cause + (cause.endsWith(".") ? " " : ". ") + remedy;
    }
}
