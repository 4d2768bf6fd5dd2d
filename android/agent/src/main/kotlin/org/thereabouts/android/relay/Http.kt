package org.thereabouts.android.relay

import java.io.IOException
import java.util.concurrent.TimeUnit
import kotlin.time.Duration
import okhttp3.ConnectionPool
import okhttp3.HttpUrl.Companion.toHttpUrlOrNull
import okhttp3.Interceptor
import okhttp3.OkHttpClient
import okhttp3.Request
import okhttp3.RequestBody.Companion.toRequestBody
import okhttp3.Response
import org.thereabouts.android.onCancelling
import org.thereabouts.core.CallEnd
import org.thereabouts.core.CallId
import org.thereabouts.core.Header
import org.thereabouts.core.HttpCall
import org.thereabouts.core.LoopAction
import org.thereabouts.core.LoopEvent

private const val RETRY_AFTER = "Retry-After"

/** Makes the relay loop's calls: without cookies, a cache or redirects, and with no timeout or retry but the loop's. */
internal class Http {
    private val base by lazy {
        OkHttpClient.Builder()
            .followRedirects(false)
            .retryOnConnectionFailure(false)
            .connectTimeout(Duration.ZERO)
            .readTimeout(Duration.ZERO)
            .writeTimeout(Duration.ZERO)
            .build()
    }

    /** Makes one call and tells of its reply, piece by piece. It blocks its thread until the end, or until cancelled. */
    suspend fun call(action: LoopAction.Call, tell: suspend (LoopEvent) -> Unit) {
        val request = requestFor(action.call)
        val end = if (request == null) CallEnd.NOT_CONNECTED else exchange(action.id, request, tell)
        tell(LoopEvent.Ended(action.id, end))
    }

    private suspend fun exchange(id: CallId, request: Request, tell: suspend (LoopEvent) -> Unit): CallEnd {
        val wire = Wire()
        // OkHttp would send every call to one host over one HTTP/2 connection, dead or not.
        // In a pool of its own, a call shares its connection with no other, and closes it at the end.
        val pool = ConnectionPool(0, 1, TimeUnit.SECONDS)
        val call = base.newBuilder().connectionPool(pool).addNetworkInterceptor(wire).build().newCall(request)
        return try {
            onCancelling(call::cancel) {
                call.execute().use { response ->
                    tell(LoopEvent.Replied(id, response.code.toUShort(), wire.headers))
                    val body = response.body.source()
                    while (!body.exhausted()) tell(LoopEvent.Received(id, body.readByteArray(body.buffer.size)))
                }
            }
            CallEnd.COMPLETE
        } catch (_: IOException) {
            // The exception would name the relay, so it is not logged.
            if (wire.wasConnected) CallEnd.BROKEN else CallEnd.NOT_CONNECTED
        }
    }

    /** A contact chooses their relay's address, and OkHttp takes fewer addresses than the core does. */
    private fun requestFor(call: HttpCall): Request? {
        val request = Request.Builder().url(call.url.toHttpUrlOrNull() ?: return null)
        call.headers.forEach { request.header(it.name, it.value) }
        call.body?.let { request.post(it.toRequestBody()) }
        return request.build()
    }
}

/** A network interceptor, which OkHttp runs once it has connected and before it sends the request. */
private class Wire : Interceptor {
    var wasConnected = false
        private set

    /** The reply's headers, as the relay sent them. */
    var headers = emptyList<Header>()
        private set

    override fun intercept(chain: Interceptor.Chain): Response {
        wasConnected = true
        val response = chain.proceed(chain.request())
        headers = response.headers.map { (name, value) -> Header(name, value) }
        // After a 503, OkHttp would repeat the call if this header is 0, and crash if it is a huge number.
        return response.newBuilder().removeHeader(RETRY_AFTER).build()
    }
}
