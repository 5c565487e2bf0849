import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Every class that the project's files, its jars and the stand-ins offer, and which of them a file means. */
final class Workspace {
  private static final int TEXTS_AT_ONCE = 200;
  /** A smaller request comes from an edit, and a larger one is part of a long queue. */
  private static final int LARGE_BATCH = 16;
  /** How much source text one compilation keeps with its bodies. */
  private static final int MAX_WHOLE_CHARACTERS = 6_000_000;

  /** The ranks of what is not among a unit's own sources. The lowest wins. */
  private static final int OWN_JAR = 1 << 20;

  private static final int OTHER_SOURCE = 2 << 20;
  private static final int OTHER_JAR = 3 << 20;
  private static final int STAND_IN = 4 << 20;

  /** A class in a source file, or else in a jar. */
  record Offer(Source source, ZipFile jar, String entry) {}

  /** The units and jars on a class path, each with its position. */
  private record Unit(Map<String, Integer> units, Map<String, Integer> jars) {
    /** `*` stands for all but tests. */
    int positionOf(String unit) {
      int otherwise = unit.startsWith("test ") ? OTHER_SOURCE : units.getOrDefault("*", OTHER_SOURCE);
      return units.getOrDefault(unit, otherwise);
    }
  }

  /** The files that were read since the last change. */
  final Set<Source> answered = new HashSet<>();

  private final Host host;
  private final Map<String, Unit> units = new HashMap<>();
  private final Map<Integer, Source> byNumber = new HashMap<>();
  private final TreeMap<String, Source> byPath = new TreeMap<>();
  private final Map<String, Map<String, List<Offer>>> packages = new HashMap<>();
  private final List<Source> unread = new ArrayList<>();
  private final Map<String, Integer> filesByPackage = new HashMap<>();
  private final Map<String, Integer> kotlinTypes = new HashMap<>();

  Workspace(Host host) {
    this.host = host;
  }

  /** The number of stand-ins and their texts; then for each unit its name, the units that it sees and its jars. */
  void setUp(List<String> strings) {
    int end = 1 + Integer.parseInt(strings.get(0));
    for (int at = 1; at < end; at++) add(new Source(-at, "StandIn.java", ""), strings.get(at));
    Set<String> jars = new HashSet<>();
    for (int at = end; at < strings.size(); at += 3) {
      Unit unit = new Unit(positionsIn(strings.get(at + 1)), positionsIn(strings.get(at + 2)));
      units.put(strings.get(at), unit);
      jars.addAll(unit.jars.keySet());
    }
    jars.forEach(this::addJar);
  }

  private static Map<String, Integer> positionsIn(String list) {
    Map<String, Integer> positions = new HashMap<>();
    for (String each : list.split("\0"))
      if (!each.isEmpty()) positions.putIfAbsent(each, positions.size());
    return positions;
  }

  private void addJar(String path) {
    host.showProgress();
    try {
      ZipFile jar = new ZipFile(path);
      for (ZipEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (!name.endsWith(".class") || name.contains("-")) continue;
        int slash = name.lastIndexOf('/');
        String packageName = name.substring(0, Math.max(slash, 0)).replace('/', '.');
        offersOf(packageName, name.substring(slash + 1, name.length() - 6)).add(new Offer(null, jar, name));
      }
    } catch (IOException damaged) {
      // A download that was cut short is one more missing dependency.
      System.err.println(path + ": " + damaged.getMessage());
    }
  }

  void update(List<String> news) {
    answered.clear();
    for (int at = 0; at < news.size(); at += 3) {
      Source source = new Source(Integer.parseInt(news.get(at)), news.get(at + 1), news.get(at + 2));
      Source old = byNumber.put(source.number, source);
      if (old != null) remove(old);
      if (source.unit.isEmpty()) continue;
      byPath.put(source.path, source);
      unread.add(source);
    }
  }

  void loadTexts() throws IOException {
    for (int from = 0; from < unread.size(); from += TEXTS_AT_ONCE) {
      List<Source> some = unread.subList(from, Math.min(from + TEXTS_AT_ONCE, unread.size()));
      List<String> texts = host.textsOf(some);
      for (int at = 0; at < some.size(); at++) add(some.get(at), texts.get(at));
    }
    unread.clear();
  }

  private void add(Source source, String text) {
    source.setText(text);
    if (source.number >= 0) filesByPackage.merge(source.packageName, 1, Integer::sum);
    for (String name : source.typeNames)
      if (source.isJava())
        offersOf(source.packageName, name).add(new Offer(source, null, null));
      else
        kotlinTypes.merge(name, 1, Integer::sum);
  }

  private void remove(Source source) {
    byPath.remove(source.path);
    if (source.text == null)
      unread.remove(source);
    else
      filesByPackage.merge(source.packageName, -1, Integer::sum);
    for (String name : source.typeNames)
      if (source.isJava())
        offersOf(source.packageName, name).removeIf(offer -> offer.source == source);
      else
        kotlinTypes.merge(name, -1, Integer::sum);
  }

  private List<Offer> offersOf(String packageName, String name) {
    return packages.computeIfAbsent(packageName, key -> new TreeMap<>())
        .computeIfAbsent(name, key -> new ArrayList<>(1));
  }

  Source numbered(String number) {
    return byNumber.get(Integer.valueOf(number));
  }

  Map<String, List<Offer>> classesIn(String packageName) {
    return packages.getOrDefault(packageName, Map.of());
  }

  boolean hasSourcesIn(String packageName) {
    return filesByPackage.getOrDefault(packageName, 0) > 0;
  }

  boolean isKotlinType(String name) {
    return kotlinTypes.getOrDefault(name, 0) > 0;
  }

  /** The files whose bodies a new compilation keeps. A long queue goes folder by folder, in either direction. */
  Set<Source> likelyNext(List<Source> batch) {
    Set<Source> next = new HashSet<>(batch);
    if (batch.size() < LARGE_BATCH) return next;
    String last = batch.get(batch.size() - 1).path;
    var ways = List.of(
        byPath.tailMap(last).values().iterator(), byPath.headMap(last, false).descendingMap().values().iterator());
    for (int room = MAX_WHOLE_CHARACTERS; room > 0 && ways.stream().anyMatch(Iterator::hasNext);)
      for (Iterator<Source> way : ways) {
        Source source = way.hasNext() ? way.next() : null;
        if (source != null && !answered.contains(source) && next.add(source)) room -= source.text.length();
      }
    return next;
  }

  /** Of the classes that share a full name, the one that comes first for a file. */
  Offer choose(Source asker, List<Offer> namesakes) {
    if (namesakes.size() == 1) return namesakes.get(0);
    return Collections.min(namesakes,
        Comparator.<Offer>comparingLong(offer -> rank(asker, offer))
            .thenComparing(offer -> offer.source == null ? offer.jar.getName() : offer.source.path));
  }

  /** For each of a file's classes that has namesakes, all of them. */
  List<List<Offer>> namesakesOf(Source source) {
    return source.typeNames.stream()
        .map(name -> offersOf(source.packageName, name))
        .filter(all -> all.size() > 1)
        .toList();
  }

  /** Whether the build puts a file on the asker's class path, and no namesake has as good a claim. */
  boolean isSurelySeen(Source asker, int file) {
    Source target = byNumber.get(file);
    long rank = rank(asker, new Offer(target, null, null));
    if (rank >> 16 >= OTHER_SOURCE) return false;
    for (String name : target.typeNames)
      for (Offer rival : offersOf(target.packageName, name))
        if (rival.source != target && rank(asker, rival) == rank) return false;
    return true;
  }

  /** By its position on the class path, and then by the number of folders that it shares with the asker. */
  private long rank(Source asker, Offer offer) {
    Unit unit = units.get(asker.unit);
    Source source = offer.source;
    if (source == null) {
      Integer position = unit.jars.get(offer.jar.getName());
      return (long) (position == null ? OTHER_JAR : OWN_JAR + position) << 16;
    }
    if (source == asker) return -1;
    int position = source.number < 0 ? STAND_IN : unit.positionOf(source.unit);
    int shared = source.folder().equals(asker.folder()) ? 1 : 0;
    int length = Math.min(source.path.length(), asker.path.length());
    for (int at = 0; at < length && source.path.charAt(at) == asker.path.charAt(at); at++)
      if (source.path.charAt(at) == '/') shared++;
    return ((long) position << 16) + 0xffff - shared;
  }
}
