package dev.camelia.config;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Secret;
import dev.camelia.model.Text;

/** Checks for the constructors of settings. */
public final class Limits {
    private Limits() {}

    public static void within(String key, long value, long least, long most) {
        if (value < least || value > most) {
            throw new BadUsage(key + " is " + value, "Give it a value from " + least + " to " + most + ".");
        }
    }

    /** Names become parts of route ids and URLs. */
    static void name(String name, String ofWhat) {
        if (!name.matches("[A-Za-z0-9][A-Za-z0-9_-]{0,63}")) {
            throw new BadUsage(
                    Text.quote(name) + " cannot name " + ofWhat,
                    "Use up to 64 letters, digits, dashes and underscores.");
        }
    }

    public static void share(String key, double value) {
        if (value < 0 || value > 1) {
            throw new BadUsage(key + " is " + value, "Give it a share from 0 to 1, such as 0.2 for 20%.");
        }
    }

    /** For a secret that strangers may guess at. */
    static void secret(String key, Secret secret) {
        if (secret.reveal().length() < 16) {
            throw new BadUsage(
                    key + " is too short", "Use at least 16 random characters, as from openssl rand -hex 16.");
        }
    }
}
