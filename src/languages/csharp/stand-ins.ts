// Outlines of common packages, for a clone that has not restored them. They hold only the generic members through which
// the repository's own types pass, such as `DbSet<T>`: without it, no lambda of a query would have a type. The helper
// takes each of their types for incomplete, so that whatever is left out here counts as missing.

export interface StandIn {
  /** The assembly that it stands for. It gives way to any of that name. */
  readonly name: string;
  /** The packages that bring that assembly. */
  readonly packages: RegExp;
  readonly source: string;
}

const forEach = (names: string, declare: (name: string) => string): string => names.split(" ").map(declare).join("\n");
const TOKEN = "CancellationToken token = default";
const PICKER = "Expression<Func<T, P>> pick";

/** With a predicate and without. */
const queries = (names: string, result: string): string =>
  forEach(
    names,
    (name) => `public static extern Task<${result}> ${name}Async<T>(this IQueryable<T> all, ${TOKEN});
    public static extern Task<${result}> ${name}Async<T>(this IQueryable<T> all, Expression<Func<T, bool>> test, ${TOKEN});`,
  );

const ENTITY_FRAMEWORK = `namespace Microsoft.EntityFrameworkCore {
  using ChangeTracking; using Metadata.Builders; using Query;
  public class DbContext : IDisposable, IAsyncDisposable {
    public DbSet<T> Set<T>(); public EntityEntry<T> Entry<T>(T entity); public ChangeTracker ChangeTracker { get; }
    public T Find<T>(params object[] keys); public ValueTask<T> FindAsync<T>(params object[] keys);
  }
  public abstract class DbSet<T> : IQueryable<T> {
    public T Find(params object[] keys); public ValueTask<T> FindAsync(params object[] keys);
    ${forEach("Add Attach Remove Update", (name) => `public EntityEntry<T> ${name}(T entity);`)}
    public ValueTask<EntityEntry<T>> AddAsync(T entity, ${TOKEN}); public IQueryable<T> AsQueryable();
  }
  public class ModelBuilder {
    public EntityTypeBuilder<T> Entity<T>(); public ModelBuilder Entity<T>(Action<EntityTypeBuilder<T>> build);
  }
  public static class EntityFrameworkQueryableExtensions {
    ${queries("First FirstOrDefault Single SingleOrDefault Last LastOrDefault", "T")}
    ${queries("Any All", "bool")} ${queries("Count", "int")} ${queries("LongCount", "long")}
    ${forEach("Sum Min Max", (name) => `public static extern Task<P> ${name}Async<T, P>(this IQueryable<T> all, ${PICKER}, ${TOKEN});`)}
    ${forEach("AsNoTracking AsTracking AsSplitQuery AsSingleQuery IgnoreQueryFilters", (name) => `public static extern IQueryable<T> ${name}<T>(this IQueryable<T> all);`)}
    public static extern Task<List<T>> ToListAsync<T>(this IQueryable<T> all, ${TOKEN});
    public static extern Task<T[]> ToArrayAsync<T>(this IQueryable<T> all, ${TOKEN});
    public static extern Task<Dictionary<K, T>> ToDictionaryAsync<T, K>(this IQueryable<T> all, Func<T, K> key, ${TOKEN});
    public static extern Task<Dictionary<K, V>> ToDictionaryAsync<T, K, V>(this IQueryable<T> all, Func<T, K> key, Func<T, V> value, ${TOKEN});
    public static extern IAsyncEnumerable<T> AsAsyncEnumerable<T>(this IQueryable<T> all);
    public static extern IQueryable<T> Include<T>(this IQueryable<T> all, string path);
    public static extern IIncludableQueryable<T, P> Include<T, P>(this IQueryable<T> all, ${PICKER});
    public static extern IIncludableQueryable<R, P> ThenInclude<R, T, P>(this IIncludableQueryable<R, T> all, ${PICKER});
    public static extern IIncludableQueryable<R, P> ThenInclude<R, T, P>(this IIncludableQueryable<R, IEnumerable<T>> all, ${PICKER});
  }
  namespace Query { public interface IIncludableQueryable<out T, out P> : IQueryable<T> { } }
  namespace ChangeTracking {
    public class ChangeTracker { public IEnumerable<EntityEntry<T>> Entries<T>(); }
    public class EntityEntry<T> { public T Entity { get; } ${forEach("Property Reference Collection", (name) => `public Opaque ${name}<P>(${PICKER});`)} }
  }
  namespace Metadata.Builders {
    public class EntityTypeBuilder<T> {
      ${forEach("Property HasKey HasAlternateKey HasIndex Ignore Navigation HasQueryFilter", (name) => `public Opaque ${name}<P>(${PICKER});`)}
      public ReferenceNavigationBuilder<T, P> HasOne<P>(${PICKER} = null);
      public CollectionNavigationBuilder<T, P> HasMany<P>(Expression<Func<T, IEnumerable<P>>> pick = null);
    }
    public class ReferenceNavigationBuilder<T, R> {
      public ReferenceCollectionBuilder<R, T> WithMany(Expression<Func<R, IEnumerable<T>>> pick = null);
      public Opaque WithOne(Expression<Func<R, T>> pick = null);
    }
    public class CollectionNavigationBuilder<T, R> {
      public ReferenceCollectionBuilder<T, R> WithOne(Expression<Func<R, T>> pick = null);
      public Opaque WithMany(Expression<Func<R, IEnumerable<T>>> pick = null);
    }
    public class ReferenceCollectionBuilder<R, T> { public Opaque HasForeignKey<P>(${PICKER}); }
  }
}`;

export const UNITY: StandIn = {
  name: "UnityEngine",
  packages: /^UnityEngine/i,
  source: `namespace UnityEngine {
    public class Object {
      public static T Instantiate<T>(T original, params object[] rest);
      ${forEach("FindObjectOfType FindFirstObjectByType FindAnyObjectByType", (name) => `public static T ${name}<T>();`)}
    }
    ${forEach(
      "Component GameObject",
      (type) => `public class ${type} : Object {
        ${forEach("GetComponent GetComponentInChildren GetComponentInParent AddComponent", (name) => `public T ${name}<T>();`)}
        public T[] GetComponentsInChildren<T>(); public GameObject gameObject { get; }
      }`,
    )}
    public class MonoBehaviour : Component { }
  }`,
};

export const STAND_INS: readonly StandIn[] = [
  { name: "Microsoft.EntityFrameworkCore", packages: /EntityFrameworkCore|EFCore/i, source: ENTITY_FRAMEWORK },
  {
    name: "MediatR",
    packages: /^MediatR/i,
    source: `namespace MediatR {
      public interface IRequest<out R> { }
      public interface ISender { Task<R> Send<R>(IRequest<R> request, ${TOKEN}); Task<dynamic> Send(object request, ${TOKEN}); }
      public interface IMediator : ISender { }
    }`,
  },
  {
    name: "FluentValidation",
    packages: /^FluentValidation/i,
    source: `namespace FluentValidation {
      public class AbstractValidator<T> {
        public IRuleBuilder<T, P> RuleFor<P>(${PICKER});
        public IRuleBuilder<T, P> RuleForEach<P>(Expression<Func<T, IEnumerable<P>>> pick);
      }
      public interface IRuleBuilder<T, P> { }
    }`,
  },
  {
    name: "AutoMapper",
    packages: /^AutoMapper/i,
    source: "namespace AutoMapper { public interface IMapper { T Map<T>(object from); T Map<S, T>(S from); } }",
  },
  {
    name: "Newtonsoft.Json",
    packages: /Newtonsoft/i,
    source:
      "namespace Newtonsoft.Json { public class JsonConvert { public static T DeserializeObject<T>(string json, params object[] rest); } }",
  },
  {
    name: "Moq",
    packages: /Moq\b/i,
    source: `namespace Moq {
      public class Mock { public static T Of<T>(); public static Mock<T> Get<T>(T mocked); }
      public class Mock<T> : Mock {
        public Mock(params object[] rest); public T Object { get; }
        ${forEach(
          "Setup SetupGet SetupSequence Verify VerifyGet",
          (name) => `public Opaque ${name}<P>(${PICKER}, params object[] rest);
          public Opaque ${name}(Expression<Action<T>> call, params object[] rest);`,
        )}
      }
      public class It { public static T IsAny<T>(); public static T Is<T>(Expression<Func<T, bool>> test); }
    }`,
  },
  {
    name: "NSubstitute",
    packages: /NSubstitute/i,
    source: `namespace NSubstitute {
      public class Substitute { public static T For<T>(params object[] rest); }
      public class Arg { public static T Any<T>(); public static T Is<T>(Expression<Predicate<T>> test); }
      public static class SubstituteExtensions {
        ${forEach("Received DidNotReceive ReceivedWithAnyArgs DidNotReceiveWithAnyArgs", (name) => `public static extern T ${name}<T>(this T mock, int times = 0);`)}
      }
    }`,
  },
  {
    name: "xunit.assert",
    packages: /^xunit/i,
    source: `namespace Xunit { public class Assert {
      ${forEach("IsType IsAssignableFrom", (name) => `public static T ${name}<T>(object value);`)}
      public static T Single<T>(IEnumerable<T> all); public static T Throws<T>(Action act); public static Task<T> ThrowsAsync<T>(Func<Task> act);
    } }`,
  },
  UNITY,
];

/** `Opaque` is declared nowhere, and so stands for a result that is of no interest. */
export const sourceOf = ({ source }: StandIn): string =>
  `${forEach("System System.Collections.Generic System.Linq System.Linq.Expressions System.Threading System.Threading.Tasks", (name) => `using ${name};`)}\n${source}`;
