package dev.camelia.local.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;

/** A refusal, in the form that Algolia gives it. */
public final class ApiError extends RuntimeException {
    private final int status;
    private final ObjectNode body;

    public ApiError(int status, String message) {
        super(message, null, false, false);
        this.status = status;
        body = Trees.object().put("message", message).put("status", status);
    }

    public static ApiError badRequest(String message) {
        return new ApiError(400, message);
    }

    public static ApiError forbidden(String message) {
        return new ApiError(403, message);
    }

    public static ApiError notFound(String message) {
        return new ApiError(404, message);
    }

    public static ApiError invalidJson(IOException cause) {
        return badRequest("Invalid JSON: "
                + (cause instanceof JsonProcessingException json ? json.getOriginalMessage() : cause.getMessage()));
    }

    public ObjectNode body() {
        return body;
    }

    public Reply reply() {
        return Reply.of(status, body);
    }
}
