package dev.camelia.console.monitor;

import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Secret;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.function.Consumer;

/** Posts messages in the form of Slack's incoming webhooks. Its address is a secret, so no failure repeats it. */
record Webhook(Secret url) implements Consumer<String> {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final String REMEDY = "Check alerts.webhook. The alert is sent again until it is heard.";

    @Override
    public void accept(String text) {
        // Slack reads <…> as a link or a mention, and the text quotes records.
        String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        try {
            HttpURLConnection call =
                    (HttpURLConnection) URI.create(url.reveal()).toURL().openConnection();
            call.setConnectTimeout(TIMEOUT_MILLIS);
            call.setReadTimeout(TIMEOUT_MILLIS);
            call.setInstanceFollowRedirects(false);
            call.setDoOutput(true);
            call.setRequestProperty("Content-Type", "application/json");
            try (OutputStream body = call.getOutputStream()) {
                body.write(Json.bytes(Json.object().put("text", escaped).put("mrkdwn", false)));
            }
            int status = call.getResponseCode();
            call.disconnect();
            if (status / 100 != 2) {
                throw new Failure("the alert webhook answered " + status, REMEDY);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new Failure(
                    "the alert webhook cannot be reached: " + e.getClass().getSimpleName(), REMEDY);
        }
    }
}
