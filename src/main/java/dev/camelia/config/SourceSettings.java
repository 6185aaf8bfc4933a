package dev.camelia.config;

import dev.camelia.model.Source;

/** A {@code source:} block: the kind that its {@code type} names, and its other keys. */
public record SourceSettings<S extends Record>(SourceType<S> type, S settings) {
    static <S extends Record> SourceSettings<S> of(SourceType<S> type, Object settings) {
        return new SourceSettings<>(type, type.settings().cast(settings));
    }

    public Source create(SourceContext context) {
        return type.create(settings, context);
    }
}
