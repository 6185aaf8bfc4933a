package dev.camelia.source.magento;

import dev.camelia.config.SourceContext;
import dev.camelia.config.SourceType;
import dev.camelia.jdbc.Dialect;
import dev.camelia.jdbc.Login;
import dev.camelia.jdbc.ReadPool;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Source;
import dev.camelia.source.magento.shop.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** {@code type: magento}: the database of a Magento 2 or Adobe Commerce shop. */
public final class MagentoType implements SourceType<MagentoSettings> {
    @Override
    public String name() {
        return "magento";
    }

    @Override
    public Class<MagentoSettings> settings() {
        return MagentoSettings.class;
    }

    @Override
    public Source create(MagentoSettings settings, SourceContext context) {
        if (context.index().isPresent()) {
            throw new BadUsage(
                    "a magento source fills several indices, so index does not apply",
                    "Remove it. The names come from the shop's settings, and index-prefix changes how they start.");
        }
        return new MagentoSource(settings, context);
    }

    @Override
    public Optional<Draft> draft(String target, Path folder) {
        if (Dialect.of(target) != Dialect.MYSQL) {
            return Optional.empty();
        }
        Login login = new Login(target);
        try (ReadPool pool = new ReadPool(login, ReadPool.Limits.USUAL)) {
            List<String> prefixes = Tables.prefixes(pool);
            return prefixes.isEmpty() ? Optional.empty() : Optional.of(new MagentoDraft(login).draft(pool, prefixes));
        }
    }
}
