package weka.classifiers.functions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weka.classifiers.AbstractClassifier;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.NominalToBinary;
import weka.filters.unsupervised.attribute.Normalize;
import weka.filters.unsupervised.attribute.ReplaceMissingValues;
import wres.SvmSettings;
import wres.SvmSolver;

/**
 * libsvm as a Weka classifier. It has the name of Weka's optional LibSVM package, which only the
 * internet provides, and prepares the data as that does; the solver is scikit-learn's libsvm.
 */
public class LibSVM extends AbstractClassifier {
  private static final long serialVersionUID = 1L;
  private static SvmSolver solver;

  private SvmSettings settings = new SvmSettings();
  private Filter[] filters;
  private byte[] model;
  private transient SvmSolver.Machine machine;

  /** The classes in order of first appearance, which is how libsvm pairs them and breaks ties. */
  private int[] classOfLabel;

  public static void setSolver(SvmSolver provided) {
    solver = provided;
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    if (solver == null) {
      throw new IllegalStateException("This LibSVM runs only in a JVM that Wres has started");
    }
    getCapabilities().testWithFail(data);
    Instances rows = new Instances(data);
    rows.deleteWithMissingClass();
    filters =
        settings.normalize
            ? new Filter[] {new ReplaceMissingValues(), new Normalize(), new NominalToBinary()}
            : new Filter[] {new ReplaceMissingValues(), new NominalToBinary()};
    for (Filter filter : filters) {
      filter.setInputFormat(rows);
      rows = Filter.useFilter(rows, filter);
    }
    int[] labels = numberLabels(rows);
    machine = null;
    model =
        classOfLabel.length > 1 ? solver.train(cells(rows), labels, labelWeights(), settings) : null;
  }

  @Override
  public double[][] distributionsForInstances(Instances batch) throws Exception {
    Instances rows = batch;
    for (Filter filter : filters) {
      rows = Filter.useFilter(rows, filter);
    }
    int count = rows.numInstances();
    if (machine == null && model != null) {
      machine = solver.load(model);
    }
    int[] labels = model == null || count == 0 ? new int[count] : machine.predict(cells(rows), count);
    double[][] distributions = new double[count][batch.numClasses()];
    for (int row = 0; row < count; row++) {
      distributions[row][classOfLabel[labels[row]]] = 1;
    }
    return distributions;
  }

  @Override
  public double[] distributionForInstance(Instance instance) throws Exception {
    Instances single = new Instances(instance.dataset(), 1);
    single.add(instance);
    return distributionsForInstances(single)[0];
  }

  @Override
  public boolean implementsMoreEfficientBatchPrediction() {
    return true;
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities capabilities = super.getCapabilities();
    capabilities.disableAll();
    capabilities.enable(Capability.NOMINAL_ATTRIBUTES);
    capabilities.enable(Capability.NUMERIC_ATTRIBUTES);
    capabilities.enable(Capability.MISSING_VALUES);
    capabilities.enable(Capability.NOMINAL_CLASS);
    capabilities.enable(Capability.MISSING_CLASS_VALUES);
    return capabilities;
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    settings = SvmSettings.parse(options);
    super.setOptions(options);
  }

  @Override
  public String[] getOptions() {
    List<String> options = settings.asOptions();
    options.addAll(Arrays.asList(super.getOptions()));
    return options.toArray(new String[0]);
  }

  private int[] numberLabels(Instances rows) {
    List<Integer> seen = new ArrayList<>();
    int[] labels = new int[rows.numInstances()];
    for (int row = 0; row < labels.length; row++) {
      Integer value = (int) rows.instance(row).classValue();
      if (!seen.contains(value)) {
        seen.add(value);
      }
      labels[row] = seen.indexOf(value);
    }
    classOfLabel = seen.stream().mapToInt(Integer::intValue).toArray();
    return labels;
  }

  private double[] labelWeights() {
    double[] given = settings.classWeights;
    return Arrays.stream(classOfLabel).mapToDouble(c -> c < given.length ? given[c] : 1).toArray();
  }

  private static double[] cells(Instances rows) {
    double[] cells = new double[rows.numInstances() * (rows.numAttributes() - 1)];
    int next = 0;
    for (Instance row : rows) {
      for (int attribute = 0; attribute < rows.numAttributes(); attribute++) {
        if (attribute != rows.classIndex()) {
          cells[next++] = row.value(attribute);
        }
      }
    }
    return cells;
  }
}
