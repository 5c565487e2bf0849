// Stand-ins for the few library types that hand the project's own values back to it, for when their jars are missing.
// Without one for `JpaRepository`, nothing would say what `owners.findById(id).orElseThrow()` is. A method that is
// listed has all the overloads that differ in what they return, and any other member counts as the library's.

const IMPORTS = [
  "java.util",
  "java.util.function",
  "org.springframework.data.domain",
  "org.springframework.data.repository",
  "reactor.core.publisher",
];

const REPOSITORY_LISTS = `<S extends T> List<S> saveAll(Iterable<S> all); List<T> findAll(); List<T> findAllById(Iterable<ID> ids);`;
const REACTIVE = (self: string): string => `
  static <T> ${self}<T> empty(); <R> ${self}<R> map(Function<? super T, ? extends R> step);
  ${self}<T> filter(Predicate<? super T> test); ${self}<T> doOnNext(Consumer<? super T> step);
  ${self}<T> defaultIfEmpty(T value); ${self}<T> switchIfEmpty(Object other); <V> Mono<V> then(Mono<V> next); Mono<Void> then();`;

const TYPES: Readonly<Record<string, readonly string[]>> = {
  "org.springframework.data.repository": [
    "interface Repository<T, ID> {}",
    `interface CrudRepository<T, ID> extends Repository<T, ID> {
      <S extends T> S save(S one); <S extends T> Iterable<S> saveAll(Iterable<S> all); Optional<T> findById(ID id);
      Iterable<T> findAll(); Iterable<T> findAllById(Iterable<ID> ids); boolean existsById(ID id); long count();
      void deleteById(ID id); void delete(T one); void deleteAll(); void deleteAll(Iterable<? extends T> all); }`,
    `interface ListCrudRepository<T, ID> extends CrudRepository<T, ID> { ${REPOSITORY_LISTS} }`,
    `interface PagingAndSortingRepository<T, ID> extends CrudRepository<T, ID> {
      Iterable<T> findAll(Sort order); Page<T> findAll(Pageable page); }`,
  ],
  "org.springframework.data.jpa.repository": [
    `interface JpaRepository<T, ID> extends ListCrudRepository<T, ID>, PagingAndSortingRepository<T, ID> {
      List<T> findAll(Sort order); <S extends T> List<S> findAll(Example<S> like); <S extends T> S saveAndFlush(S one);
      T getOne(ID id); T getById(ID id); T getReferenceById(ID id); }`,
    "interface JpaSpecificationExecutor<T> {}",
  ],
  "org.springframework.data.mongodb.repository": [
    `interface MongoRepository<T, ID> extends ListCrudRepository<T, ID>, PagingAndSortingRepository<T, ID> {
      List<T> findAll(Sort order); <S extends T> List<S> findAll(Example<S> like); }`,
  ],
  "org.springframework.data.domain": [
    "class Sort {}",
    "interface Example<T> {}",
    "interface Pageable {}",
    "class PageRequest implements Pageable { static PageRequest of(Object... parts); }",
    `interface Slice<T> extends Iterable<T> { List<T> getContent(); List<T> toList(); java.util.stream.Stream<T> stream();
      <U> Slice<U> map(Function<? super T, ? extends U> step); }`,
    "interface Page<T> extends Slice<T> { <U> Page<U> map(Function<? super T, ? extends U> step); }",
  ],
  "org.springframework.http": [
    "class HttpEntity<T> { T getBody(); }",
    "class ResponseEntity<T> extends HttpEntity<T> {}",
  ],
  "org.springframework.web.client": [
    `class RestTemplate { <T> T getForObject(Object url, Class<T> type, Object... parts);
      <T> T postForObject(Object url, Object body, Class<T> type, Object... parts); }`,
  ],
  "com.baomidou.mybatisplus.core.mapper": [
    "interface BaseMapper<T> { T selectById(Object id); T selectOne(Object query); List<T> selectList(Object query); }",
  ],
  "reactor.core.publisher": [
    `class Mono<T> { ${REACTIVE("Mono")} static <T> Mono<T> just(T value); T block();
      <R> Mono<R> flatMap(Function<? super T, ? extends Mono<? extends R>> step); }`,
    `class Flux<T> { ${REACTIVE("Flux")} static <T> Flux<T> fromIterable(Iterable<? extends T> all); Mono<List<T>> collectList(); }`,
  ],
  "org.mockito": [
    `class Mockito { static <T> T mock(Class<T> type, Object... settings); static <T> T spy(T real); static <T> T spy(Class<T> type);
      static <T> T verify(T mock); static <T> T verify(T mock, Object mode);
      ${["doReturn", "doThrow", "doAnswer", "doNothing", "doCallRealMethod"].map((name) => `static org.mockito.stubbing.Stubber ${name}(Object... what);`).join(" ")} }`,
    "class BDDMockito extends Mockito {}",
    "interface InOrder { <T> T verify(T mock); <T> T verify(T mock, Object mode); }",
    "class ArgumentCaptor<T> { T capture(); T getValue(); List<T> getAllValues(); }",
  ],
  "org.mockito.stubbing": ["interface Stubber { <T> T when(T mock); }"],
  "org.junit.jupiter.api": [
    `class Assertions { static <T> T assertInstanceOf(Class<T> type, Object value, Object... message);
      static <T extends Throwable> T assertThrows(Class<T> type, org.junit.jupiter.api.function.Executable code, Object... message); }`,
  ],
  "org.junit.jupiter.api.function": ["interface Executable { void execute() throws Throwable; }"],
};

/** The members of a class are made public, and `native` so that they need no body. */
const completed = (type: string): string =>
  type.startsWith("interface") ? type : type.replace(/(?<=[{;])(?=\s*[^\s}])/g, " public native");

export const STAND_INS: readonly string[] = Object.entries(TYPES).flatMap(([name, types]) =>
  types.map(
    (type) => `package ${name}; ${IMPORTS.map((each) => `import ${each}.*;`).join(" ")} public ${completed(type)}`,
  ),
);
