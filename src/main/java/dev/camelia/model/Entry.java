package dev.camelia.model;

/**
 * An entry of the mirror.
 *
 * @param input the name of the file that last changed it
 */
public record Entry(Address address, String container, byte[] body, String input) {}
