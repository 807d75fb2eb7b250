import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import net.minecraft.client.animation.AnimationChannel;
import net.minecraft.client.animation.AnimationDefinition;
import net.minecraft.client.animation.Keyframe;

/**
 * Reads lines of CLASS FIELD MILLISECOND..., and answers each with a line of JSON: the clip's keys,
 * and what each channel adds to its model part at those times. A bone's name is given as UTF-16 in
 * hexadecimal, so that no escaping stands between the class and the check.
 */
public final class Player {
    private static String describe(Keyframe key) {
        boolean isSmooth = key.interpolation() == AnimationChannel.Interpolations.CATMULLROM;
        return "[" + key.timestamp() + "," + Arrays.toString(key.target()) + "," + isSmooth + "]";
    }

    private static String describe(String bone, AnimationChannel channel, List<Float> times) {
        StringBuilder name = new StringBuilder();
        bone.chars().forEach(unit -> name.append(HexFormat.of().toHexDigits((char) unit)));
        return "{\"bone\":\"" + name + "\",\"target\":\"" + channel.target().name()
            + "\",\"keys\":" + Arrays.stream(channel.keyframes()).map(Player::describe).toList()
            + ",\"played\":" + times.stream().map(time -> Arrays.toString(channel.play(time))).toList() + "}";
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter out = new PrintWriter(System.out);
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] words = line.split(" ");
            AnimationDefinition clip = (AnimationDefinition) Class.forName(words[0]).getField(words[1]).get(null);
            List<Float> times = Arrays.stream(words).skip(2).map(word -> clip.secondsAt(Long.parseLong(word))).toList();
            List<String> channels = new ArrayList<>();
            clip.boneAnimations().forEach(
                (bone, list) -> list.forEach(channel -> channels.add(describe(bone, channel, times))));
            out.println("{\"length\":" + clip.lengthInSeconds() + ",\"loop\":" + clip.looping()
                + ",\"channels\":" + channels + "}");
        }
        out.flush();
    }
}
