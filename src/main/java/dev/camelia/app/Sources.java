package dev.camelia.app;

import dev.camelia.config.SourceType;
import dev.camelia.source.feed.FeedType;
import dev.camelia.source.kontent.KontentType;
import dev.camelia.source.magento.MagentoType;
import dev.camelia.source.sfcc.SfccType;
import dev.camelia.source.sql.SqlType;
import java.util.ArrayList;
import java.util.List;

/** Every kind of source that {@code type:} can name. */
public final class Sources {
    private Sources() {}

    public static List<SourceType<?>> all() {
        List<SourceType<?>> types = new ArrayList<>();
        types.add(new SfccType());
        types.add(new FeedType());
        types.add(new KontentType());
        types.add(new MagentoType());
        // Last, since init offers it any database that no other type knows.
        types.add(new SqlType());
        return List.copyOf(types);
    }
}
