package dev.camelia.source.sfcc;

import static dev.camelia.source.sfcc.Xml.LIVE;
import static dev.camelia.source.sfcc.Xml.amount;
import static dev.camelia.source.sfcc.Xml.asset;
import static dev.camelia.source.sfcc.Xml.assign;
import static dev.camelia.source.sfcc.Xml.bookWith;
import static dev.camelia.source.sfcc.Xml.catalog;
import static dev.camelia.source.sfcc.Xml.category;
import static dev.camelia.source.sfcc.Xml.colors;
import static dev.camelia.source.sfcc.Xml.custom;
import static dev.camelia.source.sfcc.Xml.library;
import static dev.camelia.source.sfcc.Xml.list;
import static dev.camelia.source.sfcc.Xml.members;
import static dev.camelia.source.sfcc.Xml.name;
import static dev.camelia.source.sfcc.Xml.product;
import static dev.camelia.source.sfcc.Xml.stock;
import static dev.camelia.source.sfcc.Xml.stores;
import static dev.camelia.source.sfcc.Xml.table;
import static dev.camelia.source.sfcc.Xml.variations;
import static dev.camelia.source.sfcc.Xml.window;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A small, tangled shop that changes at random, and can tell its state as a delta or as one full export. */
final class RandomShop {
    private static final List<List<String>> FAMILIES =
            List.of(List.of("m1", "g1", "v1", "v2", "v3"), List.of("m2", "g2", "v4", "v5", "v6"));
    private static final List<String> PRODUCTS = Stream.concat(
                    FAMILIES.stream().flatMap(List::stream), Stream.of("s1", "s2", "set", "kit"))
            .toList();
    private static final List<String> CATEGORIES = List.of("newarrivals", "c1", "c2", "c3", "c4");
    private static final List<String> BOOKS = List.of("list", "sale", "base");
    private static final List<String> WINDOWS =
            List.of("", "", "", "", window(at(40), ""), window("", at(90)), window(at(20), at(60)));

    private final Random random;

    /** By file, then by entry. */
    private final Map<String, Map<String, String>> state = new TreeMap<>();

    private final Map<String, List<String>> changes = new TreeMap<>();
    private final Map<String, String> bookHeaders = new TreeMap<>();
    private final Map<String, String> primaries = new HashMap<>();
    private boolean defaultInStock;

    RandomShop(long seed) {
        random = new Random(seed);
        Stream.of("goods", "store", "stock", "branch", "Main").forEach(file -> state.put(file, new TreeMap<>()));
        BOOKS.forEach(this::changeBook);
        CATEGORIES.forEach(this::changeCategory);
        for (String id : PRODUCTS) {
            changeProduct(id);
            changeAssignment(id);
            changePrice(id);
            changeStock(id);
        }
        changes.clear();
    }

    private static String at(int minutes) {
        return Instance.START.plus(Duration.ofMinutes(minutes)).plusSeconds(50).toString();
    }

    String[] delta() {
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            switch (random.nextInt(16)) {
                case 0, 1, 2, 3 -> changeProduct(any(PRODUCTS));
                case 4, 5 -> changeAssignment(any(PRODUCTS));
                case 6, 7 -> changeCategory(any(CATEGORIES));
                case 8, 9, 10 -> changePrice(any(PRODUCTS));
                case 11, 12 -> changeStock(any(PRODUCTS));
                case 13 -> changeBook(any(BOOKS));
                case 14 -> put("goods", "colors", colors("Red " + random.nextInt(9)));
                default -> put("Main", "faq", asset("faq", "<h1>Why</h1>".repeat(random.nextInt(4))));
            }
        }
        String[] files = changes.entrySet().stream()
                .map(file -> file(file.getKey(), file.getValue()))
                .toArray(String[]::new);
        changes.clear();
        return files;
    }

    String[] full() {
        return Stream.concat(
                        state.entrySet().stream()
                                .map(file -> file(file.getKey(), file.getValue().values())),
                        Stream.of(stores("<store store-id='b'><inventory-list-id>branch</inventory-list-id></store>")))
                .toArray(String[]::new);
    }

    private String file(String name, Collection<String> content) {
        String[] entries = content.toArray(String[]::new);
        return switch (name) {
            case "goods", "store" -> catalog(name, entries);
            case "stock", "branch" -> list(name, name.equals("stock") && defaultInStock, entries);
            case "Main" -> library(entries);
            default -> bookWith(name, bookHeaders.get(name), entries);
        };
    }

    private void changeProduct(String id) {
        if (chance(8)) {
            remove("goods", id, "<product product-id='" + id + "' mode='delete'/>");
            return;
        }
        String common = (chance(2) ? name("Name " + random.nextInt(9)) : "")
                + any(WINDOWS)
                + (chance(8) ? "<online-flag>false</online-flag>" : chance(6) ? "" : LIVE);
        String own = switch (id) {
            case "m1", "m2" -> {
                List<String> family = FAMILIES.get(id.equals("m1") ? 0 : 1);
                yield "<images><image-group view-type='large'><image path='a.jpg'/></image-group></images>"
                        + variations(
                                members("variants", most(family.subList(2, 5))),
                                members("variation-groups", most(family.subList(1, 2))));
            }
            case "g1", "g2" -> custom("color", any(List.of("R", "B")));
            case "set" -> members("product-set-products", any(PRODUCTS), any(PRODUCTS), any(PRODUCTS));
            case "kit" -> members("bundled-products", any(PRODUCTS), any(PRODUCTS));
            default -> custom("color", any(List.of("R", "B")), "size", any(List.of("S", "M", "L", "")));
        };
        put("goods", id, product(id, common, own));
    }

    private void changeCategory(String id) {
        if (chance(10)) {
            remove("store", id, "<category category-id='" + id + "' mode='delete'/>");
        } else {
            String parent = chance(3)
                    ? "root"
                    : chance(10)
                            ? any(CATEGORIES)
                            : id.equals("newarrivals") ? "root" : any(CATEGORIES.subList(0, CATEGORIES.indexOf(id)));
            put("store", id, category(id, parent, !chance(8), name("Aisle " + random.nextInt(9)), any(WINDOWS)));
        }
    }

    private void changeAssignment(String product) {
        String category = any(CATEGORIES);
        String key = product + " in " + category;
        primaries.remove(product, category);
        if (state.get("store").containsKey(key) || (product.startsWith("v") && chance(2))) {
            remove(
                    "store",
                    key,
                    "<category-assignment category-id='%s' product-id='%s' mode='delete'/>"
                            .formatted(category, product));
            return;
        }
        boolean primary = chance(2);
        String former = primary ? primaries.put(product, category) : null;
        if (former != null) {
            state.get("store").put(product + " in " + former, assign(product, former, false));
        }
        put("store", key, assign(product, category, primary));
    }

    private void changeBook(String id) {
        bookHeaders.put(
                id,
                "<currency>%s</currency><online-flag>%s</online-flag>%s<parent>%s</parent>"
                        .formatted(
                                chance(4) ? "EUR" : "USD",
                                !chance(6),
                                any(WINDOWS),
                                any(List.of("", "base", "base", "list"))));
        state.computeIfAbsent(id, absent -> new TreeMap<>());
        changes.computeIfAbsent(id, absent -> new ArrayList<>());
    }

    private void changePrice(String product) {
        String book = any(BOOKS);
        String window = any(WINDOWS);
        String key = product + " " + window;
        if (chance(8) && !changes.containsKey(book)) {
            state.get(book).keySet().removeIf(other -> other.startsWith(product + " "));
            remove(book, key, "<price-table product-id='" + product + "' mode='delete-all'/>");
        } else if (chance(5)) {
            remove(book, key, "<price-table product-id='" + product + "' mode='delete'>" + window + "</price-table>");
        } else {
            put(
                    book,
                    key,
                    table(
                            product,
                            window,
                            chance(5) ? "<percentage quantity='1'>80</percentage>" : amount(1 + random.nextInt(90))));
        }
    }

    private void changeStock(String product) {
        String list = chance(4) ? "branch" : "stock";
        defaultInStock ^= list.equals("stock") && chance(8);
        if (chance(6)) {
            remove(list, product, "<record product-id='" + product + "' mode='delete'/>");
        } else {
            put(list, product, stock(product, random.nextInt(4)));
        }
    }

    private void put(String file, String key, String xml) {
        state.get(file).put(key, xml);
        changes.computeIfAbsent(file, absent -> new ArrayList<>()).add(xml);
    }

    private void remove(String file, String key, String xml) {
        put(file, key, xml);
        state.get(file).remove(key);
    }

    private String[] most(List<String> ids) {
        return ids.stream().filter(id -> !chance(5)).toArray(String[]::new);
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
