package dev.camelia.source.sfcc.shop;

import dev.camelia.model.Failure;
import dev.camelia.model.Text;

/** A record needs a category that lies deeper than the tree may be. */
public final class TooDeep extends Failure {
    TooDeep(String catalog, String category, int most) {
        super(
                "the category " + Text.quote(category) + " of the catalog " + Text.quote(catalog) + " lies more than "
                        + most + " levels deep",
                "Move it nearer to the root.");
    }
}
