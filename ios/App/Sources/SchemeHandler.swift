import ThereaboutsHost
import WebKit

/// Hands the web view's requests to the pages.
@MainActor
final class SchemeHandler: NSObject, WKURLSchemeHandler {
    private let pages: Pages
    private var replies: [ObjectIdentifier: Task<Void, Never>] = [:]

    init(pages: Pages) {
        self.pages = pages
    }

    func webView(_ webView: WKWebView, start task: any WKURLSchemeTask) {
        replies[ObjectIdentifier(task)] = Task {
            defer { replies[ObjectIdentifier(task)] = nil }
            // WebKit raises an exception if a task that it has stopped is sent anything more.
            do {
                let (response, body) = try await pages.respond(to: task.request)
                guard !Task.isCancelled else { return }
                task.didReceive(response)
                task.didReceive(body)
                task.didFinish()
            } catch {
                if !Task.isCancelled { task.didFailWithError(error) }
            }
        }
    }

    func webView(_ webView: WKWebView, stop task: any WKURLSchemeTask) {
        replies[ObjectIdentifier(task)]?.cancel()
    }
}
