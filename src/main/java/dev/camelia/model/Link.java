package dev.camelia.model;

/** A pointer from an entry to a key, which the mirror can follow backwards: from a variant to its master. */
public record Link(String kind, String target) {}
