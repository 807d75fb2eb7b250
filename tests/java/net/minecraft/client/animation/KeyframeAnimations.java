package net.minecraft.client.animation;

/** A stand-in. It turns a file's values into what is added to a model part. */
public final class KeyframeAnimations {
    private static final float RADIANS = (float) (Math.PI / 180);

    public static float[] posVec(float x, float y, float z) {
        return new float[] {x, -y, z};
    }

    public static float[] degreeVec(float x, float y, float z) {
        return new float[] {x * RADIANS, y * RADIANS, z * RADIANS};
    }

    public static float[] scaleVec(double x, double y, double z) {
        return new float[] {(float) (x - 1), (float) (y - 1), (float) (z - 1)};
    }
}
