package dev.camelia.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One master product and its variants. All about it follows from its number. */
record Style(int number) {
    static final int VARIANTS = 8;

    record Colour(String id, Words name, String rgb) {}

    record Variant(String id, Colour colour, String size) {}

    private static final List<Ware> WARES = List.of(Ware.values());
    private static final List<String> PLACES = List.of(
            "Alder", "Bracken", "Cairn", "Dunlin", "Eskdale", "Fulmar", "Gorse", "Harrier", "Islay", "Juniper",
            "Kestrel", "Larch");
    private static final List<String> BRANDS = List.of("Fernwick", "Tarn & Tor", "Moorlight", "Quillon", "Oxbow Works");
    private static final List<Colour> COLOURS = List.of(
            new Colour("MOSS", Words.of("Green|Vert|Grün"), "4f7a4a"),
            new Colour("EMBER", Words.of("Orange|Orange|Orange"), "d9702e"),
            new Colour("LAKE", Words.of("Blue|Bleu|Blau"), "2f6699"),
            new Colour("SLATE", Words.of("Grey|Gris|Grau"), "5d6670"),
            new Colour("ROWAN", Words.of("Red|Rouge|Rot"), "b23a3a"),
            new Colour("OCHRE", Words.of("Yellow|Jaune|Gelb"), "d4a62a"),
            new Colour("PEAT", Words.of("Black|Noir|Schwarz"), "26262b"));

    String id() {
        return "FW" + (1000 + number);
    }

    Ware ware() {
        return WARES.get(number % WARES.size());
    }

    Words name() {
        int line = number / WARES.size();
        String place = PLACES.get((line + number % WARES.size() * 5) % PLACES.size())
                + (line < PLACES.size() ? "" : " " + (1 + line / PLACES.size()));
        Words noun = Words.of(ware().noun);
        return new Words(place + " " + noun.english(), noun.french() + " " + place, noun.german() + " " + place);
    }

    String brand() {
        return BRANDS.get(number % BRANDS.size());
    }

    List<String> sizes() {
        return List.of(ware().sizes.split(" ", -1));
    }

    List<Colour> colours() {
        return IntStream.range(0, VARIANTS / sizes().size())
                .mapToObj(i -> COLOURS.get((number * 3 + i * 2) % COLOURS.size()))
                .toList();
    }

    List<Variant> variants() {
        List<Variant> variants = new ArrayList<>();
        for (Colour colour : colours()) {
            for (String size : sizes()) {
                variants.add(new Variant(id() + "-" + (variants.size() + 1), colour, size));
            }
        }
        return variants;
    }

    int dollars() {
        return ware().dollars * (100 + number * 7 % 11 * 5) / 100;
    }

    boolean isOnSale() {
        return number % 9 < 2;
    }

    boolean isNew() {
        return number % 7 == 0;
    }
}
