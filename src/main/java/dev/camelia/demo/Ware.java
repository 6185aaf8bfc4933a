package dev.camelia.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Locale;

/** The kinds of thing that the shop sells, each with its own category and a picture on a grid of 100 by 100. */
enum Ware {
    JACKETS(
            Aisle.CLOTHING,
            "Jackets|Vestes|Jacken",
            "Rain Jacket|Veste de pluie|Regenjacke",
            149,
            "S M L XL",
            "Keeps a day of rain out and packs into its own pocket.|Protège d'une journée de pluie et se range dans sa poche.|Hält einen Regentag lang dicht und passt in die eigene Tasche.",
            "M38 24Q50 4 62 24L76 31 88 72 78 75 69 48V86H31V48L22 75 12 72 24 31Z",
            "M50 32V86M38 24Q50 40 62 24M36 66V76M64 66V76"),
    SHIRTS(
            Aisle.CLOTHING,
            "Shirts|T-shirts|Shirts",
            "Merino Tee|T-shirt mérinos|Merino-Shirt",
            49,
            "S M L XL",
            "Soft wool that stays fresh on a long walk.|Une laine douce qui reste fraîche en randonnée.|Weiche Wolle, die auf langen Touren frisch bleibt.",
            "M37 20Q50 32 63 20L88 34 80 49 69 44V83H31V44L20 49 12 34Z",
            "M40 58L47 47 52 54 55 50 60 58Z"),
    HATS(
            Aisle.CLOTHING,
            "Hats|Bonnets|Mützen",
            "Wool Beanie|Bonnet en laine|Wollmütze",
            25,
            "S/M L/XL",
            "A warm rib knit that fits under a hood.|Une maille côtelée chaude qui tient sous la capuche.|Warmer Rippstrick, der unter die Kapuze passt.",
            "M24 62Q24 30 46 27A8 8 0 1 1 54 27Q76 30 76 62H80V80H20V62Z",
            "M24 62H76M32 66V76M44 66V76M56 66V76M68 66V76"),
    BOOTS(
            Aisle.CLOTHING,
            "Boots|Chaussures|Schuhe",
            "Hiking Boot|Chaussure de randonnée|Wanderschuh",
            129,
            "38 40 42 44",
            "Waterproof leather on a sole that grips wet rock.|Un cuir imperméable et une semelle sûre sur la roche mouillée.|Wasserdichtes Leder auf einer Sohle mit Halt auf nassem Fels.",
            "M20 22H48L52 48 78 56Q88 60 88 70V80H16V60Z",
            "M16 72H88M40 32H49M41 40H50M44 50L52 48"),
    TENTS(
            Aisle.CAMPING,
            "Tents|Tentes|Zelte",
            "Trekking Tent|Tente de trek|Trekkingzelt",
            279,
            "2P 3P",
            "Up in five minutes, and steady in a mountain wind.|Montée en cinq minutes et stable par grand vent.|In fünf Minuten aufgebaut und stabil im Bergwind.",
            "M8 78Q24 26 50 24Q76 26 92 78Z",
            "M34 78Q40 46 50 42Q60 46 66 78M50 42V78"),
    PACKS(
            Aisle.CAMPING,
            "Backpacks|Sacs à dos|Rucksäcke",
            "Daypack|Sac à dos|Tagesrucksack",
            79,
            "20L 30L",
            "Carries lunch, a layer and a laptop in comfort.|Porte sans effort un repas, une veste et un ordinateur.|Trägt Proviant, Jacke und Laptop bequem.",
            "M28 36Q28 20 43 19V12H57V19Q72 20 72 36V54H79V78H72V86H28V78H21V54H28Z",
            "M28 42H72M37 58H63V78H37ZM42 42V50M58 42V50"),
    SLEEPING(
            Aisle.CAMPING,
            "Sleeping Bags|Sacs de couchage|Schlafsäcke",
            "Down Sleeping Bag|Sac de couchage en duvet|Daunenschlafsack",
            199,
            "Regular Long",
            "Light down for nights close to freezing.|Un duvet léger pour les nuits proches de zéro.|Leichte Daune für Nächte um den Gefrierpunkt.",
            "M32 30Q32 9 50 9Q68 9 68 30L62 86Q50 94 38 86Z",
            "M41 26A9 8 0 1 0 59 26A9 8 0 1 0 41 26M34 46H66M35 60H65M37 74H63"),
    BOTTLES(
            Aisle.CAMPING,
            "Bottles|Gourdes|Flaschen",
            "Steel Bottle|Gourde en acier|Stahlflasche",
            29,
            "0.5L 1L",
            "Tea stays hot from the trailhead to the summit.|Le thé reste chaud jusqu'au sommet.|Tee bleibt bis zum Gipfel heiß.",
            "M42 11H58V25Q67 29 67 39V84Q67 89 62 89H38Q33 89 33 84V39Q33 29 42 25Z",
            "M42 21H58M33 50H67M33 68H67");

    enum Aisle {
        CLOTHING("Clothing|Vêtements|Bekleidung"),
        CAMPING("Camping|Camping|Camping");

        final String title;

        Aisle(String title) {
            this.title = title;
        }

        String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    final Aisle aisle;
    final String title;
    final String noun;
    final int dollars;
    final String sizes;
    final String pitch;
    private final String outline;
    private final String seams;

    Ware(
            Aisle aisle,
            String title,
            String noun,
            int dollars,
            String sizes,
            String pitch,
            String outline,
            String seams) {
        this.aisle = aisle;
        this.title = title;
        this.noun = noun;
        this.dollars = dollars;
        this.sizes = sizes;
        this.pitch = pitch;
        this.outline = outline;
        this.seams = seams;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A data URI, so that the demo needs no image host. */
    String picture(String rgb) {
        String svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' width='400' height='400'>"
                + "<path d='M0 0H100V100H0Z' fill='#f4f2ec'/><path d='" + outline + "' fill='#" + rgb + "'/>"
                + "<path d='" + seams + "' fill='none' stroke='#fff' stroke-opacity='.6' stroke-width='1.5'/></svg>";
        return "data:image/svg+xml;base64," + Base64.getEncoder().encodeToString(svg.getBytes(UTF_8));
    }
}
