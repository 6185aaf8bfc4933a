package dev.camelia.algolia;

/**
 * A change that Algolia has queued.
 *
 * @param index the index to ask about it
 */
public record Task(String index, long id) {}
