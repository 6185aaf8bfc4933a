package dev.camelia.bench;

import dev.camelia.local.LocalAlgolia;
import dev.camelia.local.LocalOptions;

/** The local Algolia as a process of its own. It prints its address and runs until it is stopped. */
public final class StandIn {
    private StandIn() {}

    public static void main(String[] args) {
        System.out.println(
                LocalAlgolia.start(LocalOptions.defaults().withPort(0).withDigestOnly(Boolean.parseBoolean(args[0])))
                        .url());
    }
}
