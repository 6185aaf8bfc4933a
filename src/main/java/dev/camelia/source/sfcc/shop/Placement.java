package dev.camelia.source.sfcc.shop;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a product stands in the site's catalog.
 *
 * @param categories those it is assigned to, online or not
 */
public record Placement(List<Category> categories, Optional<Category> primary) {
    static final Placement NOWHERE = new Placement(List.of(), Optional.empty());

    /** These categories and then the other's, as a variant has its own and then its master's. */
    public Placement then(Placement other) {
        if (categories.isEmpty() || other.categories.isEmpty()) {
            return categories.isEmpty() ? other : this;
        }
        return new Placement(
                Stream.concat(categories.stream(), other.categories.stream()).toList(), primary.or(other::primary));
    }

    /** Adds the categories that are not yet here. */
    public Placement union(Placement other) {
        Placement both = then(other);
        return new Placement(both.categories.stream().distinct().toList(), both.primary);
    }

    public List<Category> online(Moment moment) {
        return categories.stream().filter(category -> category.isOnline(moment)).toList();
    }
}
