package net.minecraft.client.animation;

/** A stand-in that plays its keys by the game's rules. */
public record AnimationChannel(Target target, Keyframe... keyframes) {
    public record Target(String name) {}

    public static final class Targets {
        public static final Target POSITION = new Target("position");
        public static final Target ROTATION = new Target("rotation");
        public static final Target SCALE = new Target("scale");
    }

    public interface Interpolation {
        float between(float before, float from, float to, float after, float u);
    }

    public static final class Interpolations {
        public static final Interpolation LINEAR = (before, from, to, after, u) -> from + (to - from) * u;
        public static final Interpolation CATMULLROM = (before, from, to, after, u) -> from
            + u * (to - before) / 2
            + u * u * (before - 2.5F * from + 2 * to - after / 2)
            + u * u * u * (1.5F * (from - to) + (after - before) / 2);
    }

    public AnimationChannel {
        for (int i = 1; i < keyframes.length; i++)
            if (keyframes[i].timestamp() <= keyframes[i - 1].timestamp())
                throw new IllegalArgumentException("the keys are not sorted");
    }

    public float[] play(float seconds) {
        int last = keyframes.length - 1;
        int a = 0;
        while (a < last && keyframes[a + 1].timestamp() < seconds)
            a++;
        int b = Math.min(a + 1, last);
        float start = keyframes[a].timestamp();
        float u = a == b ? 0 : Math.max(0, Math.min(1, (seconds - start) / (keyframes[b].timestamp() - start)));
        float[] value = new float[3];
        for (int axis = 0; axis < 3; axis++)
            value[axis] = keyframes[b].interpolation().between(
                keyframes[Math.max(a - 1, 0)].target()[axis], keyframes[a].target()[axis],
                keyframes[b].target()[axis], keyframes[Math.min(b + 1, last)].target()[axis], u);
        return value;
    }
}
