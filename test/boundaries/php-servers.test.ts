import { test } from "vitest";
import { expectRoutes } from "../support/routes.js";

test("Laravel", () =>
  expectRoutes(
    `-- routes/api.php --
<?php
use App\\Http\\Controllers\\Photos;
use App\\Http\\Controllers\\Ping;
use Illuminate\\Support\\Facades\\Route;
Route::middleware('auth')->prefix('v1')->group(function () {
    Route::apiResource('photos', Photos::class)->only(['index', 'show']);
    Route::apiResource('albums.pictures', Photos::class)->except('index');
    Route::controller(Photos::class)->group(function () { Route::post('/upload', 'store'); });
    Route::group(['prefix' => 'admin'], fn () => Route::get('ping', Ping::class)->name('ping'));
    require __DIR__.'/auth.php';
});
-- routes/auth.php --
<?php
Route::post('login', [\\App\\Http\\Controllers\\Photos::class, 'store']);
-- routes/web.php --
<?php
Route::get('/gallery/{page?}', 'Photos@index');
Cache::get('/cached', 'Photos@index');
-- app/Http/Controllers/Photos.php --
<?php
namespace App\\Http\\Controllers;
class Photos {
    public function index() {}
    public function show() {}
    public function store() {}
}
-- app/Http/Controllers/Ping.php --
<?php
namespace App\\Http\\Controllers;
class Ping { public function __invoke() {} }
`,
    `
    GET /api/v1/photos/1 -> app/Http/Controllers/Photos.php#Photos.show [GET /api/v1/photos/{id}]
    GET /api/v1/albums/1/pictures/2 -> app/Http/Controllers/Photos.php#Photos.show [GET /api/v1/albums/{id}/pictures/{id}]
    POST /api/v1/upload -> app/Http/Controllers/Photos.php#Photos.store [POST /api/v1/upload]
    POST /api/v1/login -> app/Http/Controllers/Photos.php#Photos.store [POST /api/v1/login]
    GET /api/v1/admin/ping -> app/Http/Controllers/Ping.php#Ping.__invoke [GET /api/v1/admin/ping]
    GET /gallery -> app/Http/Controllers/Photos.php#Photos.index [GET /gallery/{page?}]
    POST /api/v1/photos
    GET /api/v1/albums/1/pictures
    GET /v1/photos
    GET /cached
    `,
  ));

test("Symfony", () =>
  expectRoutes(
    `-- src/Blog.php --
<?php
namespace App;
use Symfony\\Component\\HttpFoundation\\Request;
use Symfony\\Component\\Routing\\Attribute\\Route;
#[Route('/blog', name: 'blog_')]
class Blog {
    private const POST = '/{id<\\d+>}';
    #[Route(self::POST, methods: ['GET', 'HEAD'])]
    public function show() {}
    #[Route(path: '', methods: [Request::METHOD_POST])]
    public function create() {}
}
#[Route('/ping', methods: 'GET')]
class Ping { public function __invoke() {} }
-- src/Old.php --
<?php
namespace App;
use Symfony\\Component\\Routing\\Annotation\\Route;
/** @Route("/old") */
class Old {
    /**
     * @Route("/{id}", name="old", methods={"DELETE"})
     */
    public function remove() {}
}
`,
    `
    GET /blog/1 -> src/Blog.php#Blog.show [GET /blog/{id<\\d+>}]
    POST /blog -> src/Blog.php#Blog.create [POST /blog]
    GET /ping -> src/Blog.php#Ping.__invoke [GET /ping]
    DELETE /old/1 -> src/Old.php#Old.remove [DELETE /old/{id}]
    GET /blog
    GET /old/1
    `,
  ));
