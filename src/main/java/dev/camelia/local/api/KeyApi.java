package dev.camelia.local.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Trees;
import dev.camelia.local.store.Settings;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** The endpoints for API keys. */
public final class KeyApi {
    private static final String ADMIN = "admin";
    private static final Set<String> RIGHTS = Settings.names("""
            addObject analytics browse deleteObject deleteIndex editSettings inference listIndexes logs personalization
            recommendation search seeUnretrievableAttributes settings usage nluWriteProject nluReadProject nluWriteEntity
            nluReadEntity nluWriteIntent nluReadIntent nluPrediction nluReadAnswers""");

    private KeyApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.of(
                        "addApiKey",
                        "POST /1/keys",
                        ADMIN,
                        call -> save(call, UUID.randomUUID().toString().replace("-", ""), "createdAt")),
                // The chosen value is the stand-in's own addition: a test or a demo can then name its key in advance.
                Endpoint.of(
                        "putApiKey",
                        "PUT /local/keys/{key}",
                        ADMIN,
                        call -> save(call, call.variable("key"), "createdAt")),
                Endpoint.of(
                        "updateApiKey",
                        "PUT /1/keys/{key}",
                        ADMIN,
                        call -> save(call, existing(call).path("value").asText(), "updatedAt")),
                Endpoint.of(
                        "listApiKeys",
                        "GET /1/keys",
                        ADMIN,
                        call -> Reply.ok(Trees.object()
                                .set("keys", Trees.array(call.app().keys().all())))),
                Endpoint.of("getApiKey", "GET /1/keys/{key}", "search", KeyApi::get),
                Endpoint.of("deleteApiKey", "DELETE /1/keys/{key}", ADMIN, KeyApi::delete));
    }

    private static Reply save(Call call, String key, String timeField) {
        ObjectNode entry = call.request().object();
        if (!entry.path("acl").isArray() || !RIGHTS.containsAll(Trees.texts(entry.path("acl")))) {
            throw ApiError.badRequest("acl must be a list of rights among " + new TreeSet<>(RIGHTS));
        }
        call.app().keys().put(key, entry);
        return Reply.ok(
                Trees.object().put("key", key).put(timeField, call.app().now().toString()));
    }

    private static Reply get(Call call) {
        if (!call.variable("key").equals(call.request().apiKey())) {
            call.access().require(ADMIN);
        }
        ObjectNode entry = existing(call);
        return Reply.ok(call.access().admin() ? entry : entry.deepCopy().put("description", "<redacted>"));
    }

    private static Reply delete(Call call) {
        call.app().keys().delete(existing(call).path("value").asText());
        return Reply.ok(Trees.object().put("deletedAt", call.app().now().toString()));
    }

    private static ObjectNode existing(Call call) {
        return call.app().keys().find(call.variable("key")).orElseThrow(() -> ApiError.notFound("Key does not exist"));
    }
}
