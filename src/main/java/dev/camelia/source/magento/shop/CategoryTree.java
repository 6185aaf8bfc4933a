package dev.camelia.source.magento.shop;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Some categories, with all of their ancestors. */
public final class CategoryTree {
    /** Levels 0 and 1 are the tree's root and a store's root, which shoppers never see. */
    private static final int FIRST_SHOWN = 2;

    private final Map<Long, Values> categories;
    private final Map<Long, List<Long>> paths = new HashMap<>();
    private final Map<Long, List<Values>> trails = new HashMap<>();
    private final Attribute name;
    private final Attribute active;
    private final Attribute inMenu;

    /** @param more attributes to read beside the name and the flags */
    public CategoryTree(Shop shop, Collection<Long> ids, List<Attribute> more) {
        Entity entity = shop.categories();
        name = entity.require("name");
        active = entity.require("is_active");
        inMenu = entity.require("include_in_menu");
        Attribute path = entity.require("path");
        List<Attribute> wanted = Stream.concat(Stream.of(name, active, inMenu, path), more.stream())
                .distinct()
                .toList();
        categories = Values.find(shop.tables(), entity, ids, wanted);
        categories.forEach((id, category) -> paths.put(
                id,
                Arrays.stream(category.get(path, 0).orElse("").split("/"))
                        .filter(Unit::isId)
                        .map(Long::valueOf)
                        .toList()));
        Set<Long> ancestors = paths.values().stream()
                .flatMap(List::stream)
                .filter(id -> !categories.containsKey(id))
                .collect(Collectors.toSet());
        categories.putAll(Values.find(shop.tables(), entity, ancestors, wanted));
        Values.fill(shop.tables(), entity, categories.values(), wanted);
        paths.forEach((id, steps) -> trails.put(id, trailOf(id, steps)));
    }

    public Optional<Values> find(long id) {
        return Optional.ofNullable(categories.get(id));
    }

    /** From the top level down to the category. Empty if it is a root, lies under another root or is an orphan. */
    public List<Values> trail(long id, StoreView store) {
        List<Long> path = paths.getOrDefault(id, List.of());
        return path.size() > FIRST_SHOWN && path.get(1) == store.row().rootCategory()
                ? requireNonNull(trails.get(id))
                : List.of();
    }

    private List<Values> trailOf(long id, List<Long> path) {
        if (path.size() <= FIRST_SHOWN
                || path.get(path.size() - 1) != id
                || !categories.keySet().containsAll(path.subList(FIRST_SHOWN, path.size()))) {
            return List.of();
        }
        return path.stream()
                .skip(FIRST_SHOWN)
                .map(step -> requireNonNull(categories.get(step)))
                .toList();
    }

    public String name(Values category, StoreView store) {
        return category.get(name, store.id()).orElse("");
    }

    public boolean isActive(Values category, StoreView store) {
        return category.is(active, store.id(), "1");
    }

    public boolean isInMenu(Values category, StoreView store) {
        return category.is(inMenu, store.id(), "1");
    }
}
