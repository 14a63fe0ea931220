package wres;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weka.core.Utils;

/** The options of Weka's LibSVM wrapper, with its letters and its defaults. */
public final class SvmSettings implements Serializable {
  private static final long serialVersionUID = 1L;

  public int type = 0;
  public int kernel = 2;
  public int degree = 3;
  public double gamma = 0;
  public double coef0 = 0;
  public double nu = 0.5;
  public double cacheMegabytes = 40;
  public double cost = 1;
  public double tolerance = 0.001;
  public boolean normalize = false;
  public boolean shrinking = true;
  public double[] classWeights = {};

  /** Takes the options that it knows out of {@code options}. */
  public static SvmSettings parse(String[] options) throws Exception {
    SvmSettings parsed = new SvmSettings();
    parsed.type = (int) number("S", options, parsed.type);
    parsed.kernel = (int) number("K", options, parsed.kernel);
    parsed.degree = (int) number("D", options, parsed.degree);
    parsed.gamma = number("G", options, parsed.gamma);
    parsed.coef0 = number("R", options, parsed.coef0);
    parsed.nu = number("N", options, parsed.nu);
    parsed.cacheMegabytes = number("M", options, parsed.cacheMegabytes);
    parsed.cost = number("C", options, parsed.cost);
    parsed.tolerance = number("E", options, parsed.tolerance);
    parsed.normalize = Utils.getFlag("Z", options);
    parsed.shrinking = !Utils.getFlag("H", options);
    parsed.classWeights =
        Arrays.stream(Utils.splitOptions(Utils.getOption("W", options)))
            .mapToDouble(Double::parseDouble)
            .toArray();
    // Weka's Explorer writes these into every option string; they do not bear on classification.
    for (String unused : List.of("P", "seed", "model")) {
      Utils.getOption(unused, options);
    }
    if (parsed.type < 0 || parsed.type > 1 || parsed.kernel < 0 || parsed.kernel > 3) {
      throw new Exception("LibSVM takes -S 0 or 1, and -K 0 to 3");
    }
    if (Utils.getFlag("B", options) || Utils.getFlag("V", options)) {
      throw new Exception("LibSVM in Wres has no -B and no -V. Leave the option out");
    }
    return parsed;
  }

  public List<String> asOptions() {
    List<String> options = new ArrayList<>();
    Object[] pairs = {
      "-S", type, "-K", kernel, "-D", degree, "-G", gamma, "-R", coef0, "-N", nu,
      "-M", cacheMegabytes, "-C", cost, "-E", tolerance
    };
    for (Object part : pairs) {
      options.add(part.toString());
    }
    if (normalize) {
      options.add("-Z");
    }
    if (!shrinking) {
      options.add("-H");
    }
    if (classWeights.length > 0) {
      options.add("-W");
      options.add(Arrays.toString(classWeights).replaceAll("[\\[\\],]", ""));
    }
    return options;
  }

  private static double number(String letter, String[] options, double otherwise) throws Exception {
    String given = Utils.getOption(letter, options);
    return given.isEmpty() ? otherwise : Double.parseDouble(given);
  }
}
