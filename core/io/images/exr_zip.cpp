#include "core/io/images/exr_zip.h"

#include <fmt/core.h>
#include <openexr.h>

#include <algorithm>
#include <span>

#include "core/error.h"
#include "core/parallel.h"

namespace goldlight {
namespace {

void requireExrSuccess(exr_result_t result) {
  if (result == EXR_ERR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (result != EXR_ERR_SUCCESS)
    throw Error(fmt::format("it is damaged or cut short: {}", exr_get_default_error_message(result)));
}

struct ExrContext {
  exr_context_t handle = nullptr;

  ~ExrContext() { exr_finish(&handle); }
};

// Keeps its buffers from chunk to chunk.
class ChunkReader {
 public:
  ChunkReader(exr_const_context_t file, int part) : file_(file), part_(part) {}
  ~ChunkReader() { exr_decoding_destroy(file_, &pipeline_); }
  ChunkReader(const ChunkReader&) = delete;
  ChunkReader& operator=(const ChunkReader&) = delete;

  void read(int top, const Imf::FrameBuffer& planes) {
    exr_chunk_info_t chunk{};
    requireExrSuccess(exr_read_scanline_chunk_info(file_, part_, top, &chunk));
    requireExrSuccess((pipeline_.channels == nullptr ? exr_decoding_initialize : exr_decoding_update)(
        file_, part_, &chunk, &pipeline_));
    for (exr_coding_channel_info_t& channel : std::span(pipeline_.channels, pipeline_.channel_count)) {
      const Imf::Slice& slice = planes[channel.channel_name];
      channel.user_data_type = slice.type == Imf::UINT ? EXR_PIXEL_UINT : EXR_PIXEL_FLOAT;
      channel.user_bytes_per_element = sizeof(float);
      channel.user_pixel_stride = static_cast<int32_t>(slice.xStride);
      channel.user_line_stride = static_cast<int32_t>(slice.yStride);
      channel.decode_to_ptr =
          reinterpret_cast<uint8_t*>(slice.base) +
          (ptrdiff_t{top} * channel.user_line_stride + ptrdiff_t{chunk.start_x} * channel.user_pixel_stride);
    }
    requireExrSuccess(exr_decoding_choose_default_routines(file_, part_, &pipeline_));
    requireExrSuccess(exr_decoding_run(file_, part_, &pipeline_));
  }

 private:
  exr_const_context_t file_;
  int part_;
  exr_decode_pipeline_t pipeline_ = EXR_DECODE_PIPELINE_INITIALIZER;
};

}  // namespace

void readZippedScanlines(const std::string& file, int part, const Imf::FrameBuffer& planes) {
  exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
  options.error_handler_fn = [](exr_const_context_t, exr_result_t, const char* /*message*/) {};
  ExrContext context;
  requireExrSuccess(exr_start_read(&context.handle, file.c_str(), &options));
  exr_attr_box2i_t window{};
  int32_t rowsPerChunk = 1;
  requireExrSuccess(exr_get_data_window(context.handle, part, &window));
  requireExrSuccess(exr_get_scanlines_per_chunk(context.handle, part, &rowsPerChunk));
  constexpr size_t kRowsPerTask = 64;
  parallelRanges(window.max.y - window.min.y + 1, kRowsPerTask, [&](size_t begin, size_t end) {
    ChunkReader reader(context.handle, part);
    for (size_t row = begin; row < end; row += rowsPerChunk)
      reader.read(window.min.y + static_cast<int>(row), planes);
  });
}

}  // namespace goldlight
