package dev.camelia.source.magento;

import dev.camelia.campaign.Producer;
import dev.camelia.testing.MariaDb;
import java.util.List;
import java.util.Random;

/** The made-up shop, with someone who keeps renaming its products. */
public final class BusyMagento implements Producer {
    private final SmallMagento magento = new SmallMagento();

    public BusyMagento() {
        magento.changelog("algolia_products");
    }

    public MariaDb database() {
        return magento.db;
    }

    @Override
    public String name() {
        return "magento";
    }

    @Override
    public String yaml() {
        return SmallMagento.pipeline(magento.db, "full-pass: 0s")
                .replaceFirst("shop:\n", "")
                .replaceAll("(?m)^  ", "");
    }

    @Override
    public void change(Random random) {
        int id = List.of(10, 11, 200).get(random.nextInt(3));
        magento.set(id, "name", "Name " + random.nextInt(3));
        magento.log("algolia_products", id);
    }

    @Override
    public void close() {
        magento.close();
    }
}
