package dev.camelia.source.sql;

import dev.camelia.config.SourceContext;
import dev.camelia.config.SourceType;
import dev.camelia.model.Source;
import java.nio.file.Path;
import java.util.Optional;

/** {@code type: sql}. */
public final class SqlType implements SourceType<SqlSettings> {
    @Override
    public String name() {
        return "sql";
    }

    @Override
    public Class<SqlSettings> settings() {
        return SqlSettings.class;
    }

    @Override
    public Source create(SqlSettings settings, SourceContext context) {
        return new SqlSource(settings, context.indexOrPipeline(), context.clock());
    }

    @Override
    public Optional<Draft> draft(String target, Path folder) {
        return SqlDraft.of(target, folder);
    }
}
