package net.minecraft.client.animation;

/** A stand-in with the short form only, which every version of the game has. */
public record Keyframe(float timestamp, float[] target, AnimationChannel.Interpolation interpolation) {}
