package net.minecraft.client.animation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A stand-in. */
public record AnimationDefinition(float lengthInSeconds, boolean looping,
                                  Map<String, List<AnimationChannel>> boneAnimations) {
    /** A clip that does not loop ignores its length. */
    public float secondsAt(long milliseconds) {
        float seconds = milliseconds / 1000F;
        return looping ? seconds % lengthInSeconds : seconds;
    }

    public static final class Builder {
        private final float length;
        private final Map<String, List<AnimationChannel>> bones = new LinkedHashMap<>();
        private boolean looping;

        private Builder(float length) {
            this.length = length;
        }

        public static Builder withLength(float length) {
            return new Builder(length);
        }

        public Builder looping() {
            if (length == 0)
                throw new IllegalStateException("a loop needs a length");
            looping = true;
            return this;
        }

        public Builder addAnimation(String bone, AnimationChannel channel) {
            bones.computeIfAbsent(bone, name -> new ArrayList<>()).add(channel);
            return this;
        }

        public AnimationDefinition build() {
            return new AnimationDefinition(length, looping, bones);
        }
    }
}
