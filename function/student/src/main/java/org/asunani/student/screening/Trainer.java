package org.asunani.student.screening;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Model;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongToDoubleFunction;
import org.asunani.help.HelpCategory;
import org.asunani.text.Language;

/**
 * Trains the scorer's two logistic regressions: whether a passage is a call, and about what. The
 * build runs it and leaves it out of the jar. The same examples always give the same bytes.
 */
public final class Trainer {
  // Chosen by cross-validation. A feature with a larger scale is held back less by the cost.
  private static final double COST = 10;
  private static final double KIND_SCALE = 0.3;
  private static final double PAIR_SCALE = 0.25;
  private static final double LEAST_RUN_SCALE = 0.25;
  private static final int LEAST_SIGHTINGS = 2;
  private static final double TOLERANCE = 0.1;

  private record Row(Features features, int outcome) {}

  private Trainer() {}

  /** Takes the folder of examples, and the folder of classes to write the weights into. */
  public static void main(String[] args) throws IOException {
    Files.write(Path.of(args[1], Scorer.FILE), train(TrainingExample.readAll(Path.of(args[0]))));
  }

  static byte[] train(List<TrainingExample> examples) {
    List<Row> calls = new ArrayList<>();
    List<Row> categories = new ArrayList<>();
    Multiset<Long> inCalls = HashMultiset.create();
    Multiset<Long> inHarmless = HashMultiset.create();
    Random random = new Random(0);
    for (Language language : LanguageSigns.KNOWN) {
      List<TrainingExample> own = examples.stream().filter(e -> e.language() == language).toList();
      List<TrainingExample> ordinary =
          own.stream().filter(example -> example.heading().equals("ordinary")).toList();
      for (TrainingExample example : own) {
        String beside = ordinary.get(random.nextInt(ordinary.size())).text();
        List<Features> variants = variants(example, beside, random);
        HelpCategory help = example.help();
        variants.forEach(features -> calls.add(new Row(features, help == null ? 1 : 0)));
        if (help != null) {
          categories.add(new Row(variants.get(0), Scorer.CATEGORIES.indexOf(help)));
        }
        for (long feature : variants.get(0).all) {
          (help == null ? inHarmless : inCalls).add(feature);
        }
      }
    }
    // A run that leans to one side is trusted sooner, as in Wang and Manning's NBSVM.
    LongToDoubleFunction leaning =
        run ->
            LEAST_RUN_SCALE
                + Math.abs(
                    StrictMath.log((inCalls.count(run) + 1.0) / (inHarmless.count(run) + 1)));
    Multiset<Long> inAll = HashMultiset.create(inCalls);
    inAll.addAll(inHarmless);
    return Bytes.concat(
        fit(calls, 1, known(inAll), leaning),
        fit(categories, Scorer.CATEGORIES.size(), known(inCalls), run -> 1));
  }

  /** The example itself, and then other forms in which the scorer may meet it. */
  private static List<Features> variants(TrainingExample example, String beside, Random random) {
    String text = example.text();
    String spelled = ScorerSpelling.of(text);
    Set<Language> languages = new LanguageSigns(text).likely();
    List<String> variants = new ArrayList<>(List.of(spelled));
    if (!ScorerSpelling.toneless(spelled).equals(spelled)) {
      variants.add(ScorerSpelling.toneless(spelled));
    }
    // A practical question beside a message changes nothing about it.
    if (random.nextBoolean()) {
      variants.add(
          ScorerSpelling.of(random.nextBoolean() ? text + " " + beside : beside + " " + text));
    }
    // Every part of a harmless message is harmless. Which part of a call is the call is not known.
    if (example.help() == null) {
      variants.addAll(MessageParts.partsOf(text, spelled));
    }
    return variants.stream().map(variant -> new Features(variant, languages)).toList();
  }

  private static long[] known(Multiset<Long> sightings) {
    return sightings.entrySet().stream()
        .filter(feature -> feature.getCount() >= LEAST_SIGHTINGS)
        .mapToLong(Multiset.Entry::getElement)
        .sorted()
        .toArray();
  }

  private static byte[] fit(
      List<Row> rows, int outcomes, long[] known, LongToDoubleFunction runScale) {
    double[] scales =
        Arrays.stream(known)
            .mapToDouble(
                feature ->
                    Features.isRun(feature)
                        ? runScale.applyAsDouble(feature)
                        : Features.isPair(feature) ? PAIR_SCALE : KIND_SCALE)
            .toArray();
    Problem problem = new Problem();
    problem.l = rows.size();
    problem.n = known.length + 1;
    problem.bias = 1;
    problem.x = rows.stream().map(row -> nodes(row, known, scales)).toArray(Feature[][]::new);
    problem.y = rows.stream().mapToDouble(Row::outcome).toArray();
    Parameter parameter = new Parameter(SolverType.L2R_LR_DUAL, COST, TOLERANCE);
    parameter.setRandom(new Random(0));
    Linear.disableDebugOutput();
    Model model = Linear.train(problem, parameter);

    SortedMap<Integer, double[]> byKey = new TreeMap<>();
    int[] labels = model.getLabels();
    for (int outcome = 0; outcome < outcomes; outcome++) {
      int label = Ints.indexOf(labels, outcome);
      for (int i = 0; i <= known.length; i++) {
        boolean bias = i == known.length;
        int key = Weights.keyOf(bias ? Weights.BIAS : known[i]);
        byKey.computeIfAbsent(key, unused -> new double[outcomes])[outcome] +=
            bias ? model.getDecfunBias(label) : model.getDecfunCoef(i + 1, label) * scales[i];
      }
    }
    return Weights.bytesOf(outcomes, byKey);
  }

  /** LIBLINEAR numbers features from one, and takes the bias as the last. */
  private static Feature[] nodes(Row row, long[] known, double[] scales) {
    List<Feature> nodes = new ArrayList<>();
    for (long feature : row.features().all) {
      int at = Arrays.binarySearch(known, feature);
      if (at >= 0) {
        nodes.add(new FeatureNode(at + 1, row.features().strengthOf(feature) * scales[at]));
      }
    }
    nodes.add(new FeatureNode(known.length + 1, 1));
    return nodes.toArray(Feature[]::new);
  }
}
