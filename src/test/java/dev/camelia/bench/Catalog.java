package dev.camelia.bench;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Made-up products of about 1 KB whose ids are in random order. The same number always gives the same product. */
public final class Catalog {
    private static final List<String> WORDS = words();

    private Catalog() {}

    public static String id(int number) {
        return "P" + HexFormat.of().toHexDigits(new SplittableRandom(number).nextLong());
    }

    /** @param revision each one has another stock figure */
    public static String record(int number, int revision) {
        SplittableRandom random = new SplittableRandom(~number);
        String id = id(number);
        return "{\"objectID\":\"" + id
                + "\",\"name\":\"" + text(random, 4)
                + "\",\"brand\":\"" + WORDS.get(random.nextInt(200))
                + "\",\"categories\":[\"" + WORDS.get(200 + random.nextInt(12)) + "\",\""
                + WORDS.get(300 + random.nextInt(150))
                + "\"],\"color\":\"" + WORDS.get(500 + random.nextInt(16))
                + "\",\"price\":" + BigDecimal.valueOf(100 + random.nextInt(50_000), 2)
                + ",\"stock\":" + (random.nextInt(500) + revision)
                + ",\"on_sale\":" + random.nextBoolean()
                + ",\"rating\":{\"stars\":" + (1 + random.nextInt(5)) + ",\"reviews\":" + random.nextInt(2000)
                + "},\"url\":\"https://shop.example/products/" + id
                + "\",\"image\":\"https://shop.example/images/" + id
                + ".jpg\",\"description\":\"" + text(random, 94) + "\"}";
    }

    /** Writes products 0 to {@code count - 1} as NDJSON, and tells what an index of them holds. */
    public static Contents write(Path file, int count, IntUnaryOperator revisionOf) throws IOException {
        Contents contents = Contents.NONE;
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int number = 0; number < count; number++) {
                String record = record(number, revisionOf.applyAsInt(number));
                out.append(record).append('\n');
                contents = contents.with(record);
            }
        }
        return contents;
    }

    /** A word of the catalog's language; the lower the rank, the more products have it. */
    public static String word(int rank) {
        return WORDS.get(rank);
    }

    // A few words are common and most are rare, so the text compresses about as well as prose does.
    private static String text(SplittableRandom random, int words) {
        StringJoiner text = new StringJoiner(" ");
        for (int i = 0; i < words; i++) {
            text.add(WORDS.get((int) Math.pow(WORDS.size(), random.nextDouble())));
        }
        return text.toString();
    }

    private static List<String> words() {
        Random random = new Random(1);
        Supplier<String> syllable =
                () -> "" + "bcdfghklmnprstvw".charAt(random.nextInt(16)) + "aeiou".charAt(random.nextInt(5));
        return Stream.generate(() ->
                        Stream.generate(syllable).limit(2 + random.nextInt(3)).collect(Collectors.joining()))
                .distinct()
                .limit(20_000)
                .toList();
    }
}
