import { expect, test } from "vitest";
import { projectFor, testWith } from "../support/engines.js";
import { expectLinks } from "../support/links.js";
import { expectRoutes } from "../support/routes.js";

test("ASP.NET Core's controllers", () =>
  expectRoutes(
    `-- Program.cs --
var app = WebApplication.CreateBuilder(args).Build();
app.UseEndpoints(endpoints => {
    endpoints.MapControllerRoute(name: "areas", pattern: "{area:exists}/{controller}/{action}");
    endpoints.MapDefaultControllerRoute();
});
-- Api.cs --
[ApiController, Route("api/v{version:apiVersion}/[controller]")]
public abstract class Api : ControllerBase { [HttpDelete("{id:guid}")] public void Remove(Guid id) {} }
public static class Names { public const string Files = "files/{**path}"; }
public class AdminRouteAttribute(string path) : RouteAttribute("admin/" + path);
-- Books.cs --
namespace Shop;
[ApiVersion("2.0")]
public class BooksController : Api
{
    [HttpGet("{id:int}/{page?}")] public Book Find(int id) => null;
    [HttpPost, HttpPut("[action]")] public Task SaveAsync() => null;
#if DEBUG
    [HttpGet, Route("~/" + Names.Files)] public void Read() {}
#endif
    [NonAction] public void Helper() {}
    private void Hidden() {}
}
-- Users.cs --
[AdminRoute("users")] public partial class UsersController : Controller {}
-- Users.Bans.cs --
public partial class UsersController { [Microsoft.AspNetCore.Mvc.HttpPost(template: nameof(Ban))] public void Ban() {} }
-- Home.cs --
public class HomeController : Controller
{
    public IActionResult Index() => View();
    [HttpPost, ActionName("Contact")] public IActionResult Send() => View();
    public override void OnActionExecuting(ActionExecutingContext context) {}
}
[Area("Staff")] public class ShiftsController : Controller { public void List() {} public void OnCall() {} }
public class PlayerController : MonoBehaviour { public void Jump() {} }
`,
    `
    GET /api/v2/books/1 -> Books.cs#BooksController.Find [GET /api/v2/Books/{id:int}/{page?}]
    GET /API/v2.0/Books/1/2 -> Books.cs#BooksController.Find [GET /api/v2/Books/{id:int}/{page?}]
    POST /api/v2/books -> Books.cs#BooksController.SaveAsync [POST /api/v2/Books]
    PUT /api/v2/books/save -> Books.cs#BooksController.SaveAsync [PUT /api/v2/Books/Save]
    DELETE /api/v2/books/0a-1b -> Api.cs#Api.Remove [DELETE /api/v2/Books/{id:guid}]
    GET /files/a/b -> Books.cs#BooksController.Read [GET /files/{**path}]
    POST /admin/users/ban -> Users.Bans.cs#UsersController.Ban [POST /admin/users/Ban]
    GET /home/index/1 -> Home.cs#HomeController.Index [GET /Home/Index/{id?}]
    GET /home -> Home.cs#HomeController.Index [GET /Home]
    POST /home/contact -> Home.cs#HomeController.Send [POST /Home/Contact/{id?}]
    GET /staff/shifts/list -> Home.cs#ShiftsController.List [GET /Staff/Shifts/List]
    GET /staff/shifts/on-call -> Home.cs#ShiftsController.OnCall [GET /Staff/Shifts/OnCall] ?
    GET /api/v1/books/1
    GET /api/v2/books/new
    GET /api/v2/books
    GET /home/contact
    GET /home/onactionexecuting
    GET /shifts/list
    GET /player/jump
    `,
  ));

test("minimal APIs", () =>
  expectRoutes(
    `-- Program.cs --
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
var api = app.MapGroup("/api").RequireAuthorization();
api.MapGroup("todos").WithTags("Todos").MapTodos();
Todos.MapTags(api, "tags");
app.MapMethods("/ping", new[] { "PUT", HttpMethods.Patch }, Ping);
api.MapPut("notes/{id}", (int id) => Ping());
new Atlas().MapGet("/atlas", Ping);
static string Ping() => "pong";
-- Todos.cs --
public static class Todos
{
    public static RouteGroupBuilder MapTodos(this RouteGroupBuilder group)
    {
        group.MapGet("/", List).WithName("List");
        group.MapDelete(Remove, "{id}");
        return group;
    }
    public static void MapTags(this IEndpointRouteBuilder app, string name) => app.MapPost($"/{name}", Todos.List);
    static void MapDelete(this IEndpointRouteBuilder on, Delegate handler, string pattern) => on.MapDelete(pattern, handler);
    static string List() => "";
    static void Remove(int id) {}
}
`,
    `
    GET /api/Todos -> Todos.cs#Todos.List [GET /api/todos]
    DELETE /api/todos/1 -> Todos.cs#Todos.Remove [DELETE /api/todos/{id}]
    POST /api/tags -> Todos.cs#Todos.List [POST /api/tags]
    PATCH /ping -> Program.cs#Ping [PATCH /ping]
    PUT /api/notes/1 -> Program.cs#PUT notes/{id} [PUT /api/notes/{id}]
    GET /ping
    GET /todos
    GET /atlas
    `,
  ));

const SHOW = "Api/Orders.cs#Orders.Show [GET /v1/orders/{id}]";
const ADD = "Api/Orders.cs#Orders.Add [POST /v1/orders]";

for (const engine of ["none", "dotnet"])
  testWith(engine)(`.NET's HTTP clients, with the engine ${engine}`, () =>
    expectLinks(
      `-- Api/Orders.cs --
[Route("v1/orders")]
public class Orders : ControllerBase { [HttpGet("{id}")] public void Show() {} [HttpPost] public void Add() {} }
-- Tests/OrdersTests.cs --
public class Host : WebApplicationFactory<Program> {}
public class OrdersTests(Host host)
{
    public async Task Shows() { var client = host.CreateClient(); await client.GetAsync("/v1/orders/1"); }
}
-- Web/Program.cs --
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddHttpClient<Typed>(client => client.BaseAddress = new("https+http://api/v1/"));
builder.Services.AddHttpClient("api").ConfigureHttpClient((services, client) => { client.BaseAddress = new Uri("http://api/v1/"); });
builder.Services.AddHttpClient<Payments>(client => client.BaseAddress = new Uri("https://api.stripe.com"));
builder.Services.AddRefitClient<IOrders>().ConfigureHttpClient(client => client.BaseAddress = new("http://api/v1"));
-- Web/Clients.cs --
public class Typed(HttpClient http)
{
    private string Path => "orders";
    public Task Show(int id) => http.GetFromJsonAsync<Order>($"{Path}/{id}?full={true}");
    public Task Message() => Send(new HttpRequestMessage(HttpMethod.Post, Path));
    public Task Rooted() => http.PostAsync("/v1/orders", null);
    private Task Send(HttpRequestMessage message) => http.SendAsync(message);
}
public class Named
{
    private readonly IHttpClientFactory _factory;
    private readonly HttpClient _own = new() { BaseAddress = new Uri("http://api/v1/orders/") };
    public Named(IHttpClientFactory factory) { _factory = factory ?? throw new ArgumentNullException(); }
    public Task Add() => _factory.CreateClient("api").PostAsJsonAsync(new Uri("orders", UriKind.Relative), 1);
    public Task Own(int id) => _own.GetStringAsync(string.Format("{0}/", id + "0"));
    public async Task Generated()
    {
        var url = new System.Text.StringBuilder();
        url.Append("/v1/").Append("orders");
        using (var request = new System.Net.Http.HttpRequestMessage())
        {
            request.Method = new HttpMethod("POST");
            request.RequestUri = new Uri(url.ToString(), UriKind.RelativeOrAbsolute);
            await _own.SendAsync(request).ConfigureAwait(false);
        }
    }
    public Task Alike(IDistributedCache cache) => cache.GetAsync("/v1/orders/1");
}
public class Payments(HttpClient http) { public Task Add() => http.PostAsync("/v1/orders", null); }
public interface IOrders { [Get("/orders/{id}")] Task<Order> Show(int id); }
`,
      `
    Tests/OrdersTests.cs#OrdersTests.Shows -> ${SHOW}
    Web/Clients.cs#Typed.Show -> ${SHOW}
    Web/Clients.cs#Typed.Message -> ${ADD}
    Web/Clients.cs#Typed.Rooted -> ${ADD}
    Web/Clients.cs#Named.Add -> ${ADD}
    Web/Clients.cs#Named.Own -> ${SHOW}
    Web/Clients.cs#Named.Generated -> ${ADD}
    Web/Clients.cs#IOrders.Show -> ${SHOW}
    `,
      engine,
    ),
  );

test("gRPC between C# and Java, with and without the generated code", () =>
  expectLinks(
    `-- shop.proto --
service Cart { rpc AddItem(A) returns (B); }
service Ads { rpc GetAds(A) returns (B); }
-- cart/Service.cs --
using static Shop.Ads;
using Generated = Shop.Ads.AdsClient;
public class Cart {}
public class Service(Generated ads) : Shop.Cart.CartBase
{
    public override Task<B> AddItem(A request, ServerCallContext context) => ads.GetAdsAsync(request);
    void Blocking() => new AdsClient(channel).GetAds(null);
    void Alike(Other.AdsClient other) => other.GetAds(null);
}
-- ads/gen/CartGrpc.java --
package shop;
@Generated(value = "by gRPC proto compiler")
public final class CartGrpc {
  public static CartFutureStub newFutureStub(Channel channel) { return new CartFutureStub(); }
  public static final class CartFutureStub { public Object addItem(A request) { return null; } }
}
-- ads/Server.java --
package shop;
class Server extends AdsGrpc.AdsImplBase {
  private AdsGrpc.AdsBlockingStub self;
  @Override public void getAds(A request, StreamObserver<B> replies) {
    CartGrpc.newFutureStub(channel).withDeadlineAfter(1, SECONDS).addItem(request);
  }
  void again() { self.getAds(null); }
  void alike(Basket basket) { basket.addItem(null); }
}
`,
    `
    cart/Service.cs#Service.AddItem -> ads/Server.java#Server.getAds [grpc Ads/GetAds]
    cart/Service.cs#Service.Blocking -> ads/Server.java#Server.getAds [grpc Ads/GetAds]
    ads/Server.java#Server.getAds -> cart/Service.cs#Service.AddItem [grpc Cart/AddItem]
    ads/Server.java#Server.again -> ads/Server.java#Server.getAds [grpc Ads/GetAds]
    `,
  ));

test("the tools find a controller's route in any case, with its possible clients and its impact", async () => {
  const controller = (body) =>
    `[Route("api/[controller]")]\npublic class KitesController : ControllerBase {\n  [HttpGet("{id}")]\n  public int Find() => ${body};\n}`;
  const project = projectFor("none", {
    "Kites.cs": controller(1),
    "deploy.sh": "curl $HOST/api/kites/1",
    "KitesTests.java": `import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
class KitesTests { @Test void finds() { get("/api/kites/1"); } }`,
  });
  await project.git("init");
  await project.git("add", ".");
  await project.git("commit", "-m", "Start");
  project.write({ "Kites.cs": controller(2) });
  expect(await project.json("relations", "GET /api/kites/7")).toMatchObject({
    serves: ["GET /api/Kites/{id}"],
    test_clients: [{ id: "KitesTests.java#KitesTests.finds" }],
    possible_clients: [{ file_path: "deploy.sh" }],
  });
  const impact = await project.text("impact");
  expect(impact).toContain("GET /api/Kites/{id}");
  expect(impact).toContain("KitesTests.java");
});
