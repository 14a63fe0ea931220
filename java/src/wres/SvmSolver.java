package wres;

/** libsvm, as the process that hosts this JVM provides it. Rows are passed one after another. */
public interface SvmSolver {
  /** Train on {@code labels}, numbered from 0, and return the model as bytes. */
  byte[] train(double[] rows, int[] labels, double[] labelWeights, SvmSettings settings);

  Machine load(byte[] model);

  /** A trained model, ready to predict. */
  interface Machine {
    int[] predict(double[] rows, int count);
  }
}
