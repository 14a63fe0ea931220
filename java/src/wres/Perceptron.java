package wres;

import java.lang.reflect.Field;
import java.util.Arrays;
import weka.classifiers.Classifier;
import weka.classifiers.functions.MultilayerPerceptron;
import weka.classifiers.functions.neural.NeuralConnection;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Weka's MultilayerPerceptron spends its time walking a graph of objects. Here Weka still filters and
 * scales the data, draws the first weights and predicts; only the epochs between run on arrays.
 */
public final class Perceptron {
  private Perceptron() {}

  /** Trains any classifier. WRES_STOCK_WEKA leaves the perceptron's epochs to Weka too. */
  public static void build(Classifier classifier, Instances train) throws Exception {
    boolean isPerceptron = classifier.getClass() == MultilayerPerceptron.class;
    if (!isPerceptron
        || System.getenv("WRES_STOCK_WEKA") != null
        || !trainOnArrays((MultilayerPerceptron) classifier, train)) {
      classifier.buildClassifier(train);
    }
  }

  /** False where the options or the data need more than one plain hidden layer. */
  public static boolean trainOnArrays(MultilayerPerceptron network, Instances train) throws Exception {
    boolean isPlain =
        network.getHiddenLayers().matches("[aiot]|[1-9][0-9]*")
            && network.getAutoBuild()
            && network.getValidationSetSize() == 0
            && !(network.getGUI() || network.getDecay() || network.getResume());
    if (!isPlain || !train.classAttribute().isNominal() || train.numAttributes() < 2) {
      return false;
    }
    network.initializeClassifier(train);
    Instances rows = (Instances) read(network, "m_instances");
    NeuralConnection[] units =
        Arrays.stream((NeuralConnection[]) read(network, "m_outputs"))
            .map(end -> end.getInputs()[0])
            .toArray(NeuralConnection[]::new);
    SigmoidLayer output = new SigmoidLayer(units);
    SigmoidLayer hidden = new SigmoidLayer(Arrays.copyOf(units[0].getInputs(), units[0].getNumInputs()));
    double[][] inputs = rows.stream().map(Perceptron::inputsOf).toArray(double[][]::new);
    for (int epoch = 0; epoch < network.getTrainingTime(); epoch++) {
      for (int row = 0; row < inputs.length; row++) {
        hidden.forward(inputs[row]);
        output.forward(hidden.values);
        output.errorsFromClass((int) rows.get(row).classValue());
        hidden.errorsFrom(output);
        double rate = network.getLearningRate() * rows.get(row).weight();
        output.learn(hidden.values, rate, network.getMomentum());
        hidden.learn(inputs[row], rate, network.getMomentum());
      }
    }
    // Weka starts a network that diverges again, with a smaller rate.
    if (!hidden.isFinite() || !output.isFinite()) {
      return false;
    }
    hidden.writeBack();
    output.writeBack();
    network.done();
    return true;
  }

  private static double[] inputsOf(Instance row) {
    double[] inputs = new double[row.numAttributes() - 1];
    for (int input = 0; input < inputs.length; input++) {
      int attribute = input < row.classIndex() ? input : input + 1;
      inputs[input] = row.isMissing(attribute) ? 0 : row.value(attribute);
    }
    return inputs;
  }

  private static Object read(MultilayerPerceptron network, String name) throws ReflectiveOperationException {
    Field field = MultilayerPerceptron.class.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(network);
  }
}
