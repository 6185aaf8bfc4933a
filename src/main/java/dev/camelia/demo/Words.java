package dev.camelia.demo;

/** A text in the shop's three languages. */
record Words(String english, String french, String german) {
    static Words of(String joined) {
        String[] parts = joined.split("\\|", -1);
        return new Words(parts[0], parts[1], parts[2]);
    }
}
