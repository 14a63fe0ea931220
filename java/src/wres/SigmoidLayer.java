package wres;

import java.util.Arrays;
import weka.classifiers.functions.neural.NeuralConnection;
import weka.classifiers.functions.neural.NeuralNode;

/**
 * One layer of Weka's perceptron as arrays. Each unit sees the operations that Weka applies to it, in
 * the same order, so every bit agrees. The inner loops run over the units, which the JIT can vectorise.
 */
final class SigmoidLayer {
  private static final double SATURATED = 45;

  final double[] values;
  final double[] errors;
  private final NeuralNode[] nodes;
  /** By input, then unit. Row 0 is the threshold. */
  private final double[][] weights;
  private final double[][] changes;
  private final double[] steps;

  SigmoidLayer(NeuralConnection[] units) {
    int count = units.length;
    int rows = units[0].getNumInputs() + 1;
    nodes = new NeuralNode[count];
    values = new double[count];
    errors = new double[count];
    steps = new double[count];
    weights = new double[rows][count];
    changes = new double[rows][count];
    for (int unit = 0; unit < count; unit++) {
      nodes[unit] = (NeuralNode) units[unit];
      for (int row = 0; row < rows; row++) {
        weights[row][unit] = nodes[unit].getWeights()[row];
      }
    }
  }

  void forward(double[] inputs) {
    System.arraycopy(weights[0], 0, values, 0, values.length);
    for (int input = 0; input < inputs.length; input++) {
      addScaled(values, weights[input + 1], inputs[input]);
    }
    for (int unit = 0; unit < values.length; unit++) {
      double sum = values[unit];
      values[unit] = sum < -SATURATED ? 0 : sum > SATURATED ? 1 : 1 / (1 + Math.exp(-sum));
    }
  }

  void errorsFromClass(int label) {
    for (int unit = 0; unit < values.length; unit++) {
      errors[unit] = ((unit == label ? 1 : 0) - values[unit]) * slope(unit);
    }
  }

  void errorsFrom(SigmoidLayer next) {
    for (int unit = 0; unit < values.length; unit++) {
      double[] outgoing = next.weights[unit + 1];
      double sum = 0;
      for (int target = 0; target < outgoing.length; target++) {
        sum += next.errors[target] * outgoing[target];
      }
      errors[unit] = sum * slope(unit);
    }
  }

  void learn(double[] inputs, double rate, double momentum) {
    for (int unit = 0; unit < steps.length; unit++) {
      steps[unit] = rate * errors[unit];
    }
    for (int row = 0; row < weights.length; row++) {
      move(weights[row], changes[row], steps, row == 0 ? 1 : inputs[row - 1], momentum);
    }
  }

  boolean isFinite() {
    return Arrays.stream(weights).flatMapToDouble(Arrays::stream).allMatch(Double::isFinite);
  }

  void writeBack() {
    for (int unit = 0; unit < nodes.length; unit++) {
      for (int row = 0; row < weights.length; row++) {
        nodes[unit].getWeights()[row] = weights[row][unit];
      }
    }
  }

  private double slope(int unit) {
    return values[unit] * (1 - values[unit]);
  }

  private static void addScaled(double[] sums, double[] weights, double input) {
    for (int unit = 0; unit < sums.length; unit++) {
      sums[unit] += input * weights[unit];
    }
  }

  private static void move(double[] weights, double[] changes, double[] steps, double input, double momentum) {
    for (int unit = 0; unit < weights.length; unit++) {
      double change = steps[unit] * input + momentum * changes[unit];
      changes[unit] = change;
      weights[unit] += change;
    }
  }
}
