package dev.camelia.source.sfcc;

import dev.camelia.config.SourceContext;
import dev.camelia.config.SourceType;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Source;
import dev.camelia.source.sfcc.records.Attributes;
import dev.camelia.source.sfcc.records.ContentRecords;
import dev.camelia.source.sfcc.records.IndexNames;
import dev.camelia.source.sfcc.settings.SfccSettings;
import java.nio.file.Path;
import java.util.Optional;

/** {@code type: sfcc}. */
public final class SfccType implements SourceType<SfccSettings> {
    @Override
    public String name() {
        return "sfcc";
    }

    @Override
    public Class<SfccSettings> settings() {
        return SfccSettings.class;
    }

    @Override
    public Source create(SfccSettings settings, SourceContext context) {
        Attributes.check(settings);
        ContentRecords.check(settings.content());
        String prefix = context.indexPrefix()
                .orElseThrow(() -> new BadUsage(
                        "the pipeline " + context.pipeline() + " fills several indices and has no index-prefix",
                        "Set index-prefix: with shop, the products go to shop__products__<locale>."));
        return new SfccSource(settings, new IndexNames(prefix));
    }

    @Override
    public Optional<Draft> draft(String target, Path folder) {
        return Drafter.draft(target, folder);
    }
}
