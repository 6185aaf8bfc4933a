package dev.camelia.state;

/** One objectID in one target. */
public record Slot(long target, String objectId) {}
