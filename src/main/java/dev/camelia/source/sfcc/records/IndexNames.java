package dev.camelia.source.sfcc.records;

import dev.camelia.model.IndexSpec;
import dev.camelia.source.sfcc.settings.IndexKind;
import dev.camelia.source.sfcc.shop.SiteLocale;

/** The cartridge's index names: {@code shop__products__en_US}. */
public record IndexNames(String prefix) {
    public String of(IndexKind kind, SiteLocale locale) {
        return prefix + "__" + kind.label() + "__" + locale.id();
    }

    public IndexSpec spec(IndexKind kind, SiteLocale locale) {
        return IndexSpec.of(of(kind, locale), kind.label(), locale.id(), of(kind, locale) + ".tmp");
    }
}
